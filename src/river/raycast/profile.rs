//! The land under one column of pixels, as a polyline, and rays cast against it.

use glam::FloatExt;

use crate::river::terrain::{Sounding, Terrain};
use crate::river::view::View;

/// A reflected ray must strike land at least this high. Lower than that is the water's own margin,
/// which would show as stray pixels along the far edge.
pub const STANDING_M: f32 = 0.004;

/// The land is surveyed this far, or as many eye heights as [`REACH_HEIGHTS`], and is level beyond.
const REACH_M: f32 = 400.0;
const REACH_HEIGHTS: f32 = 40.0;
const ENDLESS_M: f32 = 1e7;
/// Survey points are three or four rows apart on level ground, but no closer than this share of
/// their distance. Far off, where a row covers whole bends, they are up to eight to a row.
const LEAST_STEP: f32 = 0.02;
const FAR_STEP: f32 = 0.028;
/// A segment is halved until it is true to the land within this, or has been halved too often.
const TOLERANCE_PX: f32 = 0.1;
/// Between points that differ by less than this, the land is taken to be straight.
const LEVEL_PX: f32 = 0.6;
/// A wall may be missed if it is thinner than this seen side on, or than this lying flat.
const THINNEST_PX: f32 = 2.0;
const THINNEST_ROWS: f32 = 0.2;
const MOST_HALVINGS: u32 = 6;

/// A point in a column's plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far ahead of the eye.
    pub ahead_m: f32,
    /// How far above the water.
    pub y_m: f32,
}

impl Hit {
    /// The row at which the point is seen directly.
    #[inline]
    pub fn row(self, view: &View) -> f32 {
        view.row_of(self.ahead_m, self.y_m)
    }

    /// The top of the land or of the water, whichever is higher.
    #[inline]
    fn surface_m(self) -> f32 {
        self.y_m.max(0.0)
    }

    #[inline]
    fn lerp(self, to: Self, t: f32) -> Self {
        Self { ahead_m: self.ahead_m.lerp(to.ahead_m, t), y_m: self.y_m.lerp(to.y_m, t) }
    }
}

#[inline]
fn is_shore(from: Hit, to: Hit) -> bool {
    (from.y_m < 0.0) != (to.y_m < 0.0)
}

/// A point that has been sounded.
#[derive(Clone, Copy)]
struct Stop {
    at: Hit,
    smooth_m: f32,
}

/// The land under a column, from near to far. No segment is part wet and part dry.
pub struct Profile<'a> {
    terrain: &'a Terrain,
    view: &'a View,
    ceiling_m: f32,
    /// Points at the distances at which every column is surveyed.
    stops: Vec<Stop>,
    points: Vec<Hit>,
}

impl<'a> Profile<'a> {
    /// An empty profile, for as much of the land as `view` can show.
    pub fn new(terrain: &'a Terrain, view: &'a View) -> Self {
        let ceiling_m = terrain.ceiling_m();
        let mut reach_m = REACH_M.max(REACH_HEIGHTS * view.eye.y).max(REACH_HEIGHTS * ceiling_m);
        if view.drop(-1) > 0.0 {
            // Past where the top row meets the water, only its reflected ray goes on.
            reach_m = reach_m.min((view.eye.y + 2.0 * ceiling_m) / view.drop(-1));
        }
        let next = |&ahead_m: &f32| {
            let row = view.footprint_m(ahead_m) / ahead_m;
            let step = (3.5 * row).clamp(LEAST_STEP, FAR_STEP + 0.12 * row);
            (ahead_m < reach_m).then_some(ahead_m * (1.0 + step))
        };
        let stops_m = std::iter::successors(Some(view.nearest_m(ceiling_m)), next);
        let stops =
            stops_m.map(|ahead_m| Stop { at: Hit { ahead_m, y_m: 0.0 }, smooth_m: 0.0 }).collect();
        Self { terrain, view, ceiling_m, stops, points: Vec::new() }
    }

    /// Measures the land under `column`.
    pub fn survey(&mut self, column: i32) {
        let (terrain, eye, bearing) = (self.terrain, self.view.eye, self.view.bearing(column));
        let sound = |ahead_m: f32| {
            let Sounding { height_m, smooth_m } =
                terrain.sound(eye.x + bearing * ahead_m, eye.z + ahead_m);
            Stop { at: Hit { ahead_m, y_m: height_m }, smooth_m }
        };
        // Sounding first, with no decisions between, lets the processor overlap the soundings.
        let mut stops = std::mem::take(&mut self.stops);
        stops.iter_mut().for_each(|stop| *stop = sound(stop.at.ahead_m));
        self.points.clear();
        self.points.push(stops[0].at);
        for &[from, to] in stops.array_windows() {
            if is_shore(from.at, to.at) || self.is_steep(from.at, to.at) || self.may_hide(from, to)
            {
                self.refine(from, to, MOST_HALVINGS, &sound);
            } else {
                self.points.push(to.at);
            }
        }
        self.points.push(Hit { ahead_m: ENDLESS_M, ..stops[stops.len() - 1].at });
        self.stops = stops;
    }

    /// Adds the points after `from` up to `to`, closer together at shores and round corners.
    fn refine(&mut self, from: Stop, to: Stop, halvings: u32, sound: &impl Fn(f32) -> Stop) {
        let (shore, straight) = (is_shore(from.at, to.at), from.at.lerp(to.at, 0.5));
        let rows = (to.at.ahead_m - from.at.ahead_m) / self.view.footprint_m(from.at.ahead_m);
        let rise_m = to.at.surface_m() - from.at.surface_m();
        let unsure = self.may_hide(from, to) || (shore && rows > 2.0 * TOLERANCE_PX);
        if halvings > 0 && (unsure || !self.is_within(rise_m, 2.0 * TOLERANCE_PX, from.at)) {
            let middle = sound(straight.ahead_m);
            if unsure
                || shore
                || !self.is_within(middle.at.y_m - straight.y_m, TOLERANCE_PX, straight)
            {
                self.refine(from, middle, halvings - 1, sound);
                return self.refine(middle, to, halvings - 1, sound);
            }
        } else if shore {
            self.points.push(Hit { y_m: 0.0, ..straight });
        }
        self.points.push(to.at);
    }

    #[inline]
    fn is_steep(&self, from: Hit, to: Hit) -> bool {
        !self.is_within(from.surface_m() - to.surface_m(), LEVEL_PX, from)
    }

    /// Whether something thick enough to see could stand between two stops.
    #[inline]
    fn may_hide(&self, from: Stop, to: Stop) -> bool {
        let length_m = to.at.ahead_m - from.at.ahead_m;
        length_m - from.smooth_m > to.smooth_m
            && !self.is_within(length_m, THINNEST_PX, from.at)
            && length_m > THINNEST_ROWS * self.view.footprint_m(from.at.ahead_m)
    }

    #[inline]
    fn is_within(&self, size_m: f32, limit_px: f32, at: Hit) -> bool {
        size_m.abs() * self.view.focal_px <= limit_px * at.ahead_m
    }

    /// The polyline.
    pub fn points(&self) -> &[Hit] {
        &self.points
    }

    /// dy/dz along a segment.
    #[inline]
    pub fn facing(&self, segment: usize) -> f32 {
        let (from, to) = (self.points[segment], self.points[segment + 1]);
        (to.y_m - from.y_m) / (to.ahead_m - from.ahead_m).max(1e-6)
    }

    /// Where a ray from the eye that falls by `drop` a metre first meets land or water. Over water
    /// the hit's height is the bed's. The search starts at `segment`, and leaves the hit's there.
    #[inline]
    pub fn cast_down(&self, segment: &mut usize, drop: f32) -> Option<Hit> {
        let clearance = |point: Hit| self.view.eye.y - drop * point.ahead_m - point.surface_m();
        *segment += self.points[*segment + 1..].iter().position(|&end| clearance(end) <= 0.0)?;
        Some(self.crossing(*segment, clearance))
    }

    /// Where a ray that leaves the water at `start_m`, in `segment`, and climbs by `rise` a metre
    /// first strikes land.
    #[inline]
    pub fn cast_up(&self, segment: usize, start_m: f32, rise: f32) -> Option<Hit> {
        let ray_m = |point: Hit| (point.ahead_m - start_m) * rise;
        for (segment, &end) in (segment..).zip(&self.points[segment + 1..]) {
            if ray_m(end) <= end.y_m && end.y_m > STANDING_M {
                return Some(self.crossing(segment, |point| ray_m(point) - point.y_m));
            }
            if ray_m(end) > self.ceiling_m {
                break;
            }
        }
        None
    }

    /// Where `clearance` falls to zero along a segment. Taking the segment's end instead would
    /// snap neighbouring rows to different points of a cut bank, and paint a barcode.
    #[inline]
    fn crossing(&self, segment: usize, clearance: impl Fn(Hit) -> f32) -> Hit {
        let (from, to) = (self.points[segment], self.points[segment + 1]);
        let above_m = clearance(from);
        if above_m <= 0.0 { from } else { from.lerp(to, above_m / (above_m - clearance(to))) }
    }
}
