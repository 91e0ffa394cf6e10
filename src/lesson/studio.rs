//! What the chapters draw with: the sphere's own parts, and scenes arranged for teaching.

use anyhow::Result;
use glam::{DVec3, Mat4, UVec2, Vec2, uvec2, vec3};

use crate::gl::{BufferBits, DepthBits, Gl, Rect, Target};
use crate::immediate::{Batcher, Blend, Colour, Depth, Primitive};
use crate::reflection::DEMO_STEPS;
use crate::sphere::animation::Arrangement;
use crate::sphere::exact::Exact;
use crate::sphere::faithful::Faithful;
use crate::sphere::floor::Floor;
use crate::sphere::{Camera, Options};

pub struct Studio {
    pub gl: Gl,
    pub floor: Floor,
    pub faithful: Faithful,
    pub exact: Exact,
    pub time_s: f64,
}

impl Studio {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            floor: Floor::new(gl)?,
            faithful: Faithful::new(DEMO_STEPS, Options::default().splits),
            exact: Exact::new(gl, None)?,
            time_s: 0.0,
        })
    }

    /// The demo's scene as it is now.
    pub fn moving(&self) -> Arrangement {
        Arrangement::at(self.time_s)
    }
}

/// The demo's things, standing still round a sphere at the camera's pivot: the red block with the
/// blue one on it, the green block, and the ball. Places are from the sphere's centre.
pub fn still_life([red, green, ball]: [DVec3; 3]) -> Arrangement {
    let mut arrangement = Arrangement::at(0.0);
    let places = [red, red + 1.5 * DVec3::Y, green, ball];
    for (object, place) in arrangement.objects.iter_mut().zip(places) {
        object.centre = arrangement.sphere_centre + place;
    }
    arrangement
}

/// The demo's camera with a longer lens.
pub fn telephoto(field_of_view_deg: f64) -> Camera {
    Camera { field_of_view_deg, ..Camera::default() }
}

/// The two that [`Figure::halves`](super::figure::Figure::halves) labels.
pub fn halves(Rect { corner, size }: Rect) -> [Rect; 2] {
    let size = uvec2(size.x / 2, size.y).max(UVec2::ONE);
    [corner, corner + uvec2(size.x, 0)].map(|corner| Rect { corner, size })
}

/// Draws the edges of what `draw` draws, lighter than the faces that they lie on.
pub fn outline(gl: &mut Batcher, draw: impl FnOnce(&mut Batcher)) {
    gl.scoped(|gl| {
        gl.wireframe(true);
        gl.depth(Depth::Off);
        gl.blend(Blend::Add);
        draw(gl);
    });
}

/// Darkens what has been drawn so far by `share`, so that what comes next stands out.
pub fn dim(gl: &mut Batcher, share: f32) {
    gl.scoped(|gl| {
        gl.projection(Mat4::IDENTITY);
        gl.load_matrix(Mat4::IDENTITY);
        gl.depth(Depth::Off);
        gl.blend(Blend::Alpha);
        let corners = [(-1.0, -1.0), (-1.0, 3.0), (3.0, -1.0)].map(|(x, y)| vec3(x, y, 0.0));
        gl.begin(Primitive::Triangles).colour(Colour::BLACK.with_alpha(share)).vertices(corners);
    });
}

/// A picture with a depth buffer of its own, whatever the window's is.
#[derive(Default)]
pub struct Inset(Option<Target>);

impl Inset {
    pub fn draw(
        &mut self,
        gl: &mut Batcher,
        context: &Gl,
        (area, depth): (Rect, DepthBits),
        draw: impl FnOnce(&mut Batcher),
    ) -> Result<()> {
        let target = match self.0.take().filter(|target| target.size() == area.size) {
            Some(target) => target,
            None => Target::new(context, area.size, BufferBits { depth, ..BufferBits::default() })?,
        };
        gl.scoped(|gl| {
            gl.target(Some(&target));
            gl.viewport(None);
            draw(gl);
        });
        gl.viewport(Some(area));
        target
            .texture()
            .into_iter()
            .for_each(|picture| gl.fill_viewport(picture, Vec2::ZERO, Vec2::ONE));
        self.0 = Some(target);
        Ok(())
    }
}
