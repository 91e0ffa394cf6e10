//! `probe reflect`: where a mirror sphere shows a point.

use anyhow::{Result, ensure};
use clap::value_parser;
use glam::DVec3;
use serde_json::{Value, json};

use crate::cli::{UsageError, values};
use crate::reflection::{DEMO_STEPS, Mirror};
use crate::sphere::MAX_STEPS;

#[derive(clap::Args)]
pub struct Reflect {
    /// The eye
    #[arg(long, value_name = "X,Y,Z", default_value = "0,4,15", value_parser = values::point, allow_hyphen_values = true)]
    eye: DVec3,
    /// The sphere's centre
    #[arg(long, alias = "center", value_name = "X,Y,Z", default_value = "0,4,0", value_parser = values::point, allow_hyphen_values = true)]
    centre: DVec3,
    /// The sphere's radius
    #[arg(long, value_name = "R", default_value_t = 2.0, value_parser = values::within(1e-6..=1e9), allow_hyphen_values = true)]
    radius: f64,
    /// The point to reflect
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    point: DVec3,
    /// Steps of the demo's search
    #[arg(long, value_name = "N", default_value_t = DEMO_STEPS, value_parser = value_parser!(u32).range(1..=MAX_STEPS.into()))]
    steps: u32,
    /// Use the exact solver, not the demo's search
    #[arg(long, conflicts_with = "steps")]
    exact: bool,
}

pub fn run(&Reflect { eye, centre, radius, point, steps, exact }: &Reflect) -> Result<Value> {
    ensure!(eye.distance(centre) > radius, UsageError("--eye must be outside the sphere".into()));
    let mirror = Mirror { eye, centre, radius };
    let report = |spot: Option<DVec3>, rows: Value| {
        json!({
            "visible": spot.is_some(),
            "q": spot.map(|spot| spot.to_array()),
            "image": spot.map(|spot| mirror.image(point, spot).to_array()),
            "steps": rows,
        })
    };
    if exact {
        let rows = mirror.solver_steps(point).zip(1..);
        let rows = rows.map(|(spot, number)| json!({"step": number, "q": spot.to_array()}));
        return Ok(report(mirror.solve(point), rows.collect()));
    }

    let visible = mirror.demo_shows(point);
    let rows =
        mirror.search_steps(point).zip(1..=steps).filter(|_| visible).map(|(step, number)| {
            json!({
                "step": number,
                "s": step.near.midpoint(step.far).to_array(),
                "q": step.spot.to_array(),
                "a_dot_rv": step.bounced,
                "a_dot_pv": step.wanted,
            })
        });
    let mut report = report(visible.then(|| mirror.search(point, steps)), rows.collect());
    report["bracket_holds"] = mirror.bracket_holds(point).into();
    Ok(report)
}
