//! Cutting a convex polygon with a plane (Sutherland and Hodgman).

use std::ops::{Add, Mul, Sub};

use arrayvec::ArrayVec;

/// Each cut adds at most one corner, so this holds a quad that has been cut many times.
pub(crate) type Polygon<P> = ArrayVec<P, 16>;

/// The part of a convex polygon where `height` is not negative. `height`
/// must be linear.
pub(crate) fn clip_polygon<P>(corners: &[P], height: impl Fn(P) -> f64) -> Polygon<P>
where
    P: Copy + Add<Output = P> + Sub<Output = P> + Mul<f64, Output = P>,
{
    let mut kept = ArrayVec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (from_height, to_height) = (height(from), height(to));
        if from_height >= 0.0 {
            kept.push(from);
        }
        // Always from the kept end, so that the polygon across this edge gets the very same point.
        let cut = |kept: P, above: f64, lost: P, below: f64| {
            kept + (lost - kept) * (above / (above - below))
        };
        if from_height > 0.0 && to_height < 0.0 {
            kept.push(cut(from, from_height, to, to_height));
        } else if from_height < 0.0 && to_height > 0.0 {
            kept.push(cut(to, to_height, from, from_height));
        }
    }
    kept
}
