//! Recording a frame.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3};

use super::list::InstanceStream;
use super::state::State;
use super::{Colour, Fog, Geometry, Indexed, Instances, List, Primitive, Shape, Vertex};
use crate::gl::{
    Blend, Cull, Depth, Program, Rect, Stencil, Target, Texture, Uniform, VertexLayout,
};

/// Records a frame's shapes and state, for a [`Renderer`](super::Renderer) to draw.
///
/// Every call takes effect in order: none changes what was recorded before it. Each frame starts
/// from GL's defaults: identity matrices, white, and everything else switched off.
#[derive(Default)]
pub struct Batcher {
    pub(super) geometry: Geometry,
    pub(super) commands: Vec<Command>,
    /// The data of the `Write*` commands.
    pub(super) bytes: Vec<u8>,
    state: State,
    /// Whether the last command is a `Draw` in the current state. It spares most shapes a comparison.
    draw_is_open: bool,
    pushed_matrices: Vec<Mat4>,
}

pub(super) enum Command {
    /// Draws the runs from `first_run` up to the next `Draw`'s.
    Draw {
        state: State,
        first_run: usize,
    },
    CallList {
        state: State,
        list: List,
        instances: Option<(InstanceStream, u32)>,
    },
    Clear {
        state: State,
        colour: Option<Colour>,
    },
    SetUniform {
        program: Program,
        name: &'static str,
        value: Uniform,
    },
    WriteTexture {
        texture: Texture,
        bytes: Range<usize>,
    },
    WriteInstances {
        stream: InstanceStream,
        offset_bytes: usize,
        bytes: Range<usize>,
    },
}

/// Shapes.
impl Batcher {
    /// An empty frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// `glBegin`: starts a shape whose vertices are joined in the order that they come.
    #[inline]
    pub fn begin(&mut self, primitive: Primitive) -> Shape<'_> {
        self.open_draw().begin(primitive)
    }

    /// Starts a shape whose vertices are given once, and joined by naming them.
    #[inline]
    pub fn begin_indexed(&mut self) -> Shape<'_, Vertex, Indexed> {
        self.open_draw().begin_indexed()
    }

    /// Sets the colour of the vertices to come.
    #[inline]
    pub fn colour(&mut self, colour: Colour) {
        self.geometry.begin(Primitive::Points).colour(colour);
    }

    /// Sets the unit normal of the vertices to come.
    pub fn normal(&mut self, normal: Vec3) {
        self.geometry.begin(Primitive::Points).normal(normal);
    }

    /// Sets the texture coordinate of the vertices to come.
    pub fn tex_coord(&mut self, tex_coord: Vec2) {
        self.geometry.begin(Primitive::Points).tex_coord(tex_coord);
    }

    /// Draws a display list in the current state.
    pub fn call_list(&mut self, list: &List) {
        let (state, list) = (self.state.clone(), list.clone());
        self.record(Command::CallList { state, list, instances: None });
    }

    /// Draws a display list once for each of the first `count` instances, in one draw call.
    ///
    /// # Panics
    /// If there are fewer than `count`.
    pub fn call_list_instanced<I>(&mut self, list: &List, instances: &Instances<I>, count: usize) {
        assert!(count <= instances.count, "only {} instances", instances.count);
        let instances = Some((instances.stream.clone(), count as u32));
        self.record(Command::CallList { state: self.state.clone(), list: list.clone(), instances });
    }

    /// Covers the viewport with a texture, whose coordinates are given for two opposite corners.
    /// Of the current state only the target, the viewport and the blending apply.
    pub fn fill_viewport(&mut self, texture: &Texture, bottom_left: Vec2, top_right: Vec2) {
        let current = self.geometry.current;
        self.scoped(|gl| {
            let State { target, viewport, raster, .. } = std::mem::take(gl.change());
            gl.state = State { target, viewport, ..State::default() };
            gl.blend(raster.blend);
            gl.texture(Some(texture));
            let mut quad = gl.begin(Primitive::Quads);
            quad.colour(Colour::WHITE);
            for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
                quad.tex_coord(bottom_left + corner * (top_right - bottom_left));
                quad.vertex((2.0 * corner - 1.0).extend(0.0));
            }
        });
        self.geometry.current = current;
    }

    /// Clears the viewport's colour, depth and stencil.
    pub fn clear(&mut self, colour: Colour) {
        self.record(Command::Clear { state: self.state.clone(), colour: Some(colour) });
    }

    /// Clears the viewport's depth and stencil only.
    pub fn clear_depth(&mut self) {
        self.record(Command::Clear { state: self.state.clone(), colour: None });
    }
}

/// Matrices. All but the projection act on the model-view matrix.
impl Batcher {
    /// Sets the projection.
    pub fn projection(&mut self, clip_from_eye: Mat4) {
        self.change().clip_from_eye = clip_from_eye;
    }

    /// `glLoadMatrix`.
    pub fn load_matrix(&mut self, eye_from_model: Mat4) {
        self.change().eye_from_model = eye_from_model;
    }

    /// `glMultMatrix`.
    pub fn mult_matrix(&mut self, matrix: Mat4) {
        self.change().eye_from_model *= matrix;
    }

    /// `glTranslate`.
    pub fn translate(&mut self, by: Vec3) {
        self.mult_matrix(Mat4::from_translation(by));
    }

    /// `glRotate`: anticlockwise, seen from the tip of `axis`.
    pub fn rotate(&mut self, angle_deg: f32, axis: Vec3) {
        self.mult_matrix(Mat4::from_axis_angle(axis.normalize_or(Vec3::Z), angle_deg.to_radians()));
    }

    /// `glScale`.
    pub fn scale(&mut self, by: Vec3) {
        self.mult_matrix(Mat4::from_scale(by));
    }

    /// `glPushMatrix`.
    pub fn push_matrix(&mut self) {
        self.pushed_matrices.push(self.state.eye_from_model);
    }

    /// `glPopMatrix`.
    ///
    /// # Panics
    /// If no matrix has been pushed.
    pub fn pop_matrix(&mut self) {
        let matrix = self.pushed_matrices.pop().expect("pop_matrix without a push_matrix");
        self.load_matrix(matrix);
    }
}

/// State.
impl Batcher {
    /// Multiplies colours by a texture, or stops. Your own program's sampler reads it too.
    pub fn texture(&mut self, texture: Option<&Texture>) {
        self.change().texture = texture.cloned();
    }

    /// Sets the blending.
    pub fn blend(&mut self, blend: Blend) {
        self.change().raster.blend = blend;
    }

    /// Sets which triangles are thrown away.
    pub fn cull(&mut self, cull: Cull) {
        self.change().raster.cull = cull;
    }

    /// Sets what the depth buffer does.
    pub fn depth(&mut self, depth: Depth) {
        self.change().raster.depth = depth;
    }

    /// Sets what the stencil buffer does.
    pub fn stencil(&mut self, stencil: Stencil) {
        self.change().raster.stencil = stencil;
    }

    /// Sets the fog, or lifts it.
    pub fn fog(&mut self, fog: Option<Fog>) {
        self.change().fog = fog;
    }

    /// `glShadeModel(GL_FLAT)`, as a promise: that all the corners of each triangle have one colour, which
    /// then need not be interpolated.
    pub fn flat(&mut self, flat: bool) {
        self.change().flat = flat;
    }

    /// Draws only the edges of the triangles that are not culled. Display lists stay filled.
    pub fn wireframe(&mut self, wireframe: bool) {
        self.change().wireframe = wireframe;
    }

    /// Confines drawing and clearing to a rectangle of the target, or frees them.
    pub fn viewport(&mut self, viewport: Option<Rect>) {
        self.change().viewport = viewport;
    }

    /// Draws into a target of your own, or again into the one given to the flush.
    pub fn target(&mut self, target: Option<&Target>) {
        self.change().target = target.cloned();
    }

    /// Draws with a program of your own, or again with the built-in one.
    ///
    /// Yours is given those that it declares of `mat4 u_clip_from_model`, `mat4 u_eye_from_model`,
    /// `vec3 u_fog_colour` and `vec2 u_fog_clarity` (see `glsl/fog.glsl`).
    pub fn program(&mut self, program: Option<&Program>) {
        self.change().program = program.cloned();
    }

    /// Sets a uniform of the current program, if that is one of your own. Set it every frame: a
    /// program that is reloaded forgets.
    pub fn uniform(&mut self, name: &'static str, value: impl Into<Uniform>) {
        if let Some(program) = self.state.program.clone() {
            self.record(Command::SetUniform { program, name, value: value.into() });
        }
    }

    /// `glPushAttrib` and `glPopAttrib`: runs `draw`, then restores the state and both matrices.
    pub fn scoped<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.state.clone();
        let result = draw(self);
        *self.change() = saved;
        result
    }
}

/// Data that changes between frames, or within one.
impl Batcher {
    /// Replaces all of a texture's texels, for the draws to come.
    pub fn write_texture(&mut self, texture: &Texture, texels: &[u8]) {
        let bytes = self.keep(texels);
        self.record(Command::WriteTexture { texture: texture.clone(), bytes });
    }

    /// Replaces the instances from `first` on, for the draws to come.
    ///
    /// # Panics
    /// If `values` runs past the last instance.
    pub fn write_instances<I: VertexLayout>(
        &mut self,
        instances: &Instances<I>,
        first: usize,
        values: &[I],
    ) {
        assert!(first + values.len() <= instances.count, "only {} instances", instances.count);
        let (stream, bytes) = (instances.stream.clone(), self.keep(bytemuck::cast_slice(values)));
        self.record(Command::WriteInstances {
            stream,
            offset_bytes: first * size_of::<I>(),
            bytes,
        });
    }
}

impl Batcher {
    /// Throws the frame away and starts another, keeping its memory. A flush ends with this.
    pub fn reset(&mut self) {
        self.geometry.clear();
        self.geometry.current = Vertex::default();
        self.commands.clear();
        self.bytes.clear();
        self.pushed_matrices.clear();
        *self.change() = State::default();
    }

    fn change(&mut self) -> &mut State {
        self.draw_is_open = false;
        &mut self.state
    }

    fn record(&mut self, command: Command) {
        self.draw_is_open = false;
        self.commands.push(command);
    }

    fn keep(&mut self, bytes: &[u8]) -> Range<usize> {
        self.bytes.extend_from_slice(bytes);
        self.bytes.len() - bytes.len()..self.bytes.len()
    }

    #[inline]
    fn open_draw(&mut self) -> &mut Geometry {
        if !self.draw_is_open {
            self.find_draw();
        }
        &mut self.geometry
    }

    /// Goes on with the last draw if its state is the current one, and otherwise starts another.
    fn find_draw(&mut self) {
        let next_run = self.geometry.runs.len();
        // A draw that got no shapes must not keep its neighbours apart.
        self.commands.pop_if(
            |last| matches!(last, Command::Draw { first_run, .. } if *first_run == next_run),
        );
        self.geometry.first_open_run = match self.commands.last() {
            Some(Command::Draw { state, first_run }) if *state == self.state => *first_run,
            _ => {
                self.commands
                    .push(Command::Draw { state: self.state.clone(), first_run: next_run });
                next_run
            }
        };
        self.draw_is_open = true;
    }
}
