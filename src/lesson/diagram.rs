//! Places in the world as places in a figure, and the drawings that several chapters share.

use std::sync::Arc;

use egui::{Color32, Pos2, Rect, Vec2, vec2};
use glam::{DVec2, DVec3, UVec2, dvec2, dvec3};

use super::figure::Figure;
use super::ink;
use crate::reflection::Mirror;
use crate::sphere::Camera;

const CELLS_ACROSS: f32 = 640.0;

/// A way to put the world on the page.
pub trait Projection {
    fn at(&self, point: DVec3) -> Pos2;

    fn between(&self, from: DVec3, to: DVec3) -> [Pos2; 2] {
        [self.at(from), self.at(to)]
    }

    /// The light's path from the eye to `point`, by way of `spot`.
    fn light_path(&self, figure: &Figure, mirror: &Mirror, spot: DVec3, point: DVec3) {
        figure.line(self.between(mirror.eye, spot), 2.2, ink::EYE);
        figure.line(self.between(spot, point), 2.2, ink::POINT);
    }
}

/// The plane z = 0, seen square on.
pub struct Plan {
    area: Rect,
    middle: DVec2,
    points_per_unit: f32,
}

impl Plan {
    /// Puts `middle` in the middle of `area`, and `width` units across it.
    pub fn new(area: Rect, middle: DVec2, width: f32) -> Self {
        Self { area, middle, points_per_unit: area.width().max(1.0) / width }
    }

    pub fn point(&self, at: Pos2) -> DVec3 {
        let offset = (at - self.area.center()) / self.points_per_unit;
        (self.middle + dvec2(offset.x.into(), (-offset.y).into())).extend(0.0)
    }

    pub fn circle(
        &self,
        figure: &Figure,
        centre: DVec3,
        radius: f64,
        fill: Color32,
        edge: Color32,
    ) {
        figure.painter.circle(
            self.at(centre),
            radius as f32 * self.points_per_unit,
            fill,
            figure.stroke(1.8, edge),
        );
    }

    pub fn sphere(&self, figure: &Figure, mirror: &Mirror) {
        self.circle(
            figure,
            mirror.centre,
            mirror.radius,
            ink::GLASS.gamma_multiply(0.8),
            ink::TEXT,
        );
    }

    /// Every place that passes `test`, as rows of small cells.
    fn region(&self, colour: Color32, test: impl Fn(DVec3) -> bool) -> egui::Mesh {
        let cell = self.area.width().max(1.0) / CELLS_ACROSS;
        let (columns, rows) = (
            (self.area.width() / cell).ceil() as usize,
            (self.area.height() / cell).ceil() as usize,
        );
        let corner =
            |column: usize, row: usize| self.area.min + vec2(column as f32, row as f32) * cell;
        let mut mesh = egui::Mesh::default();
        for row in 0..rows {
            let mut start = None;
            for column in 0..=columns {
                let passes = column < columns
                    && test(self.point(corner(column, row) + Vec2::splat(cell / 2.0)));
                if passes {
                    start.get_or_insert(column);
                } else if let Some(start) = start.take() {
                    mesh.add_colored_rect(
                        Rect::from_min_max(corner(start, row), corner(column, row + 1)),
                        colour,
                    );
                }
            }
        }
        mesh
    }
}

/// A tint over part of a [`Plan`]. It takes a test for each cell, so it is kept until the plan moves.
#[derive(Default)]
pub struct Shading(Option<(Rect, Arc<egui::Mesh>)>);

impl Shading {
    pub fn paint(
        &mut self,
        figure: &Figure,
        plan: &Plan,
        colour: Color32,
        test: impl Fn(DVec3) -> bool,
    ) {
        self.0.take_if(|(area, _)| *area != plan.area);
        let (_, mesh) =
            self.0.get_or_insert_with(|| (plan.area, Arc::new(plan.region(colour, test))));
        figure.painter.add(mesh.clone());
    }
}

impl Projection for Plan {
    fn at(&self, point: DVec3) -> Pos2 {
        let offset = (point.truncate() - self.middle).as_vec2() * self.points_per_unit;
        self.area.center() + vec2(offset.x, -offset.y)
    }
}

/// What a camera sees, filling `area`.
pub struct Lens {
    pub camera: Camera,
    pub area: Rect,
}

impl Lens {
    fn focal_length(&self) -> f64 {
        self.camera.focal_length_px(UVec2::ONE) * f64::from(self.area.height())
    }

    /// Where `point` goes if it is dragged to `at` without coming nearer or going farther.
    pub fn drag(&self, point: DVec3, at: Pos2) -> DVec3 {
        let eye_from_world = self.camera.eye_from_world();
        let (z, offset) = (eye_from_world.transform_point3(point).z, at - self.area.center());
        let direction = dvec3((-offset.x).into(), offset.y.into(), self.focal_length());
        eye_from_world.inverse().transform_point3(direction * z / direction.z)
    }
}

impl Projection for Lens {
    fn at(&self, point: DVec3) -> Pos2 {
        let seen = self.camera.eye_from_world().transform_point3(point);
        let offset = (seen.truncate() * self.focal_length() / (-seen.z).max(0.1)).as_vec2();
        self.area.center() + vec2(offset.x, -offset.y)
    }
}

/// A mirror of the demo's size at the origin of a [`Plan`], with the eye to its left.
pub fn flat_mirror(distance: f64) -> Mirror {
    Mirror {
        eye: dvec3(-distance, 0.0, 0.0),
        centre: DVec3::ZERO,
        radius: crate::sphere::animation::SPHERE_RADIUS,
    }
}
