//! Reflecting triangles exactly: split where the screen would show the error, and cut where the
//! reflection ends.
//!
//! Whether and where an edge is split depends on its two ends alone. So the triangles on either side
//! of it always agree, and there are no cracks.

use glam::{DVec3, Vec3};

use super::Mirror;

/// No edge may be longer than this many radii, so that the sphere's shadow cannot slip between a
/// triangle's corners.
const LONGEST_EDGE_RADII: f64 = 0.5;
/// An edge that touches the glass bends without limit there, so splitting has to be told to stop.
const LAST_GENERATION: u8 = 10;
/// Halvings that find where an edge enters the shadow.
const CUT_STEPS: usize = 16;

/// A corner of a reflected piece of a triangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ImageCorner {
    /// Where to draw it.
    pub image: Vec3,
    /// How much it has of each of the triangle's three corners, for mixing their colours.
    pub weights: Vec3,
}

/// Reflects meshes. It keeps its memory from one to the next.
///
/// ```
/// use mirrorpond::glam::{DVec3, dvec3};
/// use mirrorpond::reflection::{MeshReflector, Mirror};
///
/// let mirror = Mirror { eye: dvec3(0.0, 0.0, 15.0), centre: DVec3::ZERO, radius: 2.0 };
/// let points = [dvec3(3.0, 0.0, 0.0), dvec3(3.0, 4.0, 0.0), dvec3(6.0, 0.0, 2.0)];
///
/// let (mut reflector, mut pieces) = (MeshReflector::default(), Vec::new());
/// let mesh = reflector.reflect(&mirror, 0.0003, f64::NEG_INFINITY, points);
/// mesh.triangle([0, 1, 2], &mut |piece| pieces.push(piece));
/// assert!(pieces.len() > 10);
/// ```
#[derive(Debug, Default)]
pub struct MeshReflector {
    nodes: Vec<Node>,
}

/// A mesh whose corners have been reflected, ready to give up its triangles.
pub struct ReflectedMesh<'a> {
    nodes: &'a [Node],
    rules: Rules,
}

#[derive(Debug, Clone, Copy)]
struct Node {
    point: DVec3,
    image: Vec3,
    /// An edge from here whose length squared is below this is too short to bend visibly.
    surely_straight: f32,
    weights: Vec3,
    sight: Sight,
    generation: u8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Sight {
    Seen,
    /// On the border of what the mirror cannot see, so its image is on the mirror's outline.
    Rim,
    Hidden,
}

struct Rules {
    mirror: Mirror,
    tolerance_rad: f64,
    floor_y: f64,
    eye_to_glass: f64,
}

impl MeshReflector {
    /// Reflects a mesh's corners. Its edges will be true to within `tolerance_rad`, as the eye sees
    /// them, and whatever lies below `floor_y` will be cut off.
    pub fn reflect(
        &mut self,
        mirror: &Mirror,
        tolerance_rad: f64,
        floor_y: f64,
        points: impl IntoIterator<Item = DVec3>,
    ) -> ReflectedMesh<'_> {
        let eye_to_glass = mirror.eye.distance(mirror.centre) - mirror.radius;
        let rules = Rules { mirror: *mirror, tolerance_rad, floor_y, eye_to_glass };
        self.nodes.clear();
        self.nodes.extend(points.into_iter().map(|point| rules.node(point, Vec3::ZERO, 0)));
        ReflectedMesh { nodes: &self.nodes, rules }
    }
}

impl ReflectedMesh<'_> {
    /// Calls `emit` with each piece of a triangle's reflection, in the order of the corners given.
    ///
    /// # Panics
    /// If a corner is not one of the mesh's.
    #[inline]
    pub fn triangle(&self, corners: [u32; 3], emit: &mut impl FnMut([ImageCorner; 3])) {
        let [a, b, c] = corners.map(|corner| &self.nodes[corner as usize]);
        // Nearly every triangle of a detailed model ends here.
        if [(a, b), (b, c), (c, a)].iter().all(|(from, to)| self.rules.is_plainly_whole(from, to)) {
            let corner = |node: &Node, weights| ImageCorner { image: node.image, weights };
            return emit([corner(a, Vec3::X), corner(b, Vec3::Y), corner(c, Vec3::Z)]);
        }
        let weighted = |node: &Node, weights| Node { weights, ..*node };
        self.rules.refine(
            [weighted(a, Vec3::X), weighted(b, Vec3::Y), weighted(c, Vec3::Z)],
            [false; 3],
            emit,
        );
    }
}

impl Rules {
    /// Edge k runs from corner k to the next. `settled` marks those already known to need no split.
    fn refine(
        &self,
        corners: [Node; 3],
        mut settled: [bool; 3],
        emit: &mut impl FnMut([ImageCorner; 3]),
    ) {
        // The hidden region is convex, so with no corner outside it nothing is.
        if corners.iter().all(|corner| corner.sight != Sight::Seen)
            || corners.iter().all(|corner| corner.point.y <= self.floor_y)
        {
            return;
        }
        let length = |k: usize| corners[k].point.distance_squared(corners[(k + 1) % 3].point);
        let mut longest_first = [0, 1, 2];
        longest_first.sort_unstable_by(|&j, &k| length(k).total_cmp(&length(j)));

        for k in longest_first {
            let (next, last) = ((k + 1) % 3, (k + 2) % 3);
            if !settled[k]
                && let Some(middle) = self.split(&corners[k], &corners[next])
            {
                self.refine(
                    [corners[k], middle, corners[last]],
                    [false, false, settled[last]],
                    emit,
                );
                return self.refine(
                    [middle, corners[next], corners[last]],
                    [false, settled[next], false],
                    emit,
                );
            }
            settled[k] = true;
        }
        emit(corners.map(|Node { image, weights, .. }| ImageCorner { image, weights }));
    }

    /// The new corner on the edge from `a` to `b`, if it needs one.
    fn split(&self, a: &Node, b: &Node) -> Option<Node> {
        if self.is_plainly_whole(a, b) {
            return None;
        }
        let generation = a.generation.max(b.generation);
        let middle = |generation| {
            self.node(a.point.midpoint(b.point), a.weights.midpoint(b.weights), generation)
        };
        if a.point.distance_squared(b.point) > self.longest_edge_squared() {
            return Some(middle(generation));
        }

        let (high, low) = if a.point.y > b.point.y { (a, b) } else { (b, a) };
        if low.point.y < self.floor_y {
            return (high.point.y > self.floor_y).then(|| self.cut_at_floor(high, low));
        }
        match (a.sight, b.sight) {
            (Sight::Seen, Sight::Hidden) => Some(self.cut_at_shadow(a, b)),
            (Sight::Hidden, Sight::Seen) => Some(self.cut_at_shadow(b, a)),
            (Sight::Hidden, _) | (_, Sight::Hidden) => None,
            _ if generation >= LAST_GENERATION => None,
            (Sight::Rim, Sight::Rim) => Some(self.onto_rim(middle(generation + 1)))
                .filter(|middle| self.strays(middle, a, b)),
            _ => Some(middle(generation + 1))
                .filter(|middle| middle.sight == Sight::Hidden || self.strays(middle, a, b)),
        }
    }

    #[inline]
    fn is_plainly_whole(&self, a: &Node, b: &Node) -> bool {
        (a.point.distance_squared(b.point) as f32) < a.surely_straight.min(b.surely_straight)
    }

    /// Whether the image of an edge's middle is visibly off the line between those of its ends. Depth
    /// counts too, since it decides where things cut through each other.
    fn strays(&self, middle: &Node, a: &Node, b: &Node) -> bool {
        let [middle, a, b] = [middle, a, b].map(|node| node.image.as_dvec3());
        let (half, offset) = ((b - a) / 2.0, middle - a.midpoint(b));
        let along =
            (offset.dot(half) / half.length_squared().max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
        (offset - half * along).length_squared()
            > self.tolerance_rad.powi(2) * middle.distance_squared(self.mirror.eye)
    }

    fn longest_edge_squared(&self) -> f64 {
        (LONGEST_EDGE_RADII * self.mirror.radius).powi(2)
    }

    #[inline]
    fn node(&self, point: DVec3, weights: Vec3, generation: u8) -> Node {
        let hidden = Node {
            point,
            image: Vec3::ZERO,
            surely_straight: 0.0,
            weights,
            sight: Sight::Hidden,
            generation,
        };
        let Some(spot) = self.mirror.solve(point) else { return hidden };
        // An edge of length l, a gap g from the glass, bows by about l² / 8g. Allow four times that.
        let gap = point.distance(self.mirror.centre) - self.mirror.radius;
        let surely_straight =
            (2.0 * self.tolerance_rad * self.eye_to_glass * gap).min(self.longest_edge_squared());
        Node {
            image: self.mirror.image(point, spot).as_vec3(),
            surely_straight: if point.y > self.floor_y { surely_straight as f32 } else { 0.0 },
            sight: Sight::Seen,
            ..hidden
        }
    }

    fn cut_at_floor(&self, high: &Node, low: &Node) -> Node {
        let share = (high.point.y - self.floor_y) / (high.point.y - low.point.y);
        let point = high.point.lerp(low.point, share).with_y(self.floor_y);
        self.node(
            point,
            high.weights.lerp(low.weights, share as f32),
            high.generation.max(low.generation),
        )
    }

    fn cut_at_shadow(&self, seen: &Node, hidden: &Node) -> Node {
        let share = self.share_seen(seen.point, hidden.point);
        let weights = seen.weights.lerp(hidden.weights, share as f32);
        let node = self.node(
            seen.point.lerp(hidden.point, share),
            weights,
            seen.generation.max(hidden.generation),
        );
        Node { sight: Sight::Rim, surely_straight: 0.0, ..node }
    }

    /// A straight edge between two points of the rim runs through the shadow. Its middle is given the
    /// image of the nearest place outside, so that the cut follows the mirror's outline.
    fn onto_rim(&self, node: Node) -> Node {
        let Mirror { eye, centre, .. } = self.mirror;
        let image = if node.sight == Sight::Hidden {
            let away = (centre - eye).normalize();
            let on_axis = centre + away * (node.point - centre).dot(away).max(0.0);
            let outside =
                node.point + (node.point - on_axis).normalize_or_zero() * self.mirror.radius;
            let border = outside.lerp(node.point, self.share_seen(outside, node.point));
            self.mirror
                .solve(border)
                .map_or(border, |spot| self.mirror.image(border, spot))
                .as_vec3()
        } else {
            node.image
        };
        Node { image, sight: Sight::Rim, surely_straight: 0.0, ..node }
    }

    /// How far it is from a seen point towards a hidden one before the mirror loses sight.
    fn share_seen(&self, seen: DVec3, hidden: DVec3) -> f64 {
        let (mut share, mut step) = (0.0, 1.0);
        for _ in 0..CUT_STEPS {
            step /= 2.0;
            if self.mirror.shows(seen.lerp(hidden, share + step)) {
                share += step;
            }
        }
        share
    }
}
