//! Drawing a recorded frame.

use std::ops::Range;

use super::batcher::Command;
use super::state::State;
use super::upload::Uploaded;
use super::{Batcher, Vertex, wireframe};
use crate::gl::{
    Error, Gl, Program, ProgramSource, Shader, Stream, Target, Usage, VertexArray, shader,
};

const FEATURES: [&str; 3] = ["TEXTURED", "FOGGED", "FLAT"];

/// What a flush sent to the driver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FrameCounts {
    /// Calls of `glDrawArrays` and `glDrawElements`.
    pub draw_calls: usize,
    /// Corners drawn: three for each triangle, however many of them are shared.
    pub vertices: usize,
}

/// Draws what a [`Batcher`] has recorded. One serves a whole context.
pub struct Renderer {
    frame: Uploaded,
    scratch: Vec<u8>,
    pipeline: Pipeline,
}

struct Pipeline {
    gl: Gl,
    vertex_array: VertexArray,
    /// One for each set of [`FEATURES`], as bits. A branch in one shader would cost every pixel.
    built_in: Vec<Program>,
    counts: FrameCounts,
}

/// A program of your own `fragment` stage behind the built-in vertex stage. That passes on
/// `vec4 v_colour`; with `TEXTURED` defined, `vec2 v_tex_coord`; and with `FOGGED`, `float v_clarity`.
pub fn built_in_vertex_stage(fragment: Shader, defines: &[&str]) -> ProgramSource {
    ProgramSource {
        vertex: vec![shader!("fog.glsl"), shader!("immediate.vert")],
        fragment: vec![fragment],
        defines: defines.iter().map(|&define| define.into()).collect(),
    }
}

impl Renderer {
    /// Compiles the built-in program.
    pub fn new(gl: &Gl) -> Result<Self, Error> {
        let variant = |bits: usize| {
            let chosen = FEATURES.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            let defines: Vec<_> = chosen.map(|(_, &feature)| feature).collect();
            Program::new(gl, built_in_vertex_stage(shader!("immediate.frag"), &defines))
        };
        let pipeline = Pipeline {
            gl: gl.clone(),
            vertex_array: VertexArray::new(gl)?,
            built_in: (0..1 << FEATURES.len()).map(variant).collect::<Result<_, _>>()?,
            counts: FrameCounts::default(),
        };
        Ok(Self { frame: Uploaded::new::<Vertex>(gl)?, scratch: Vec::new(), pipeline })
    }

    /// Draws the frame into `target`, and [resets](Batcher::reset) the batcher, even on failure.
    pub fn flush(&mut self, batcher: &mut Batcher, target: &Target) -> Result<FrameCounts, Error> {
        self.pipeline.vertex_array.bind();
        let outcome = self.run_commands(batcher, target);
        self.pipeline.vertex_array.release();
        batcher.reset();
        let counts = std::mem::take(&mut self.pipeline.counts);
        outcome.and(self.pipeline.gl.check()).map(|()| counts)
    }

    fn run_commands(&mut self, batcher: &mut Batcher, target: &Target) -> Result<(), Error> {
        let Batcher { geometry, commands, bytes: data, .. } = batcher;
        let run_count = geometry.runs.len();
        let runs_from = |first_run, later: &[Command]| {
            let next = later.iter().find_map(|command| match command {
                Command::Draw { first_run, .. } => Some(*first_run),
                _ => None,
            });
            first_run..next.unwrap_or(run_count)
        };

        for (k, command) in commands.iter().enumerate() {
            if let Command::Draw { state: state @ State { wireframe: true, .. }, first_run } =
                command
            {
                wireframe::outline(geometry, runs_from(*first_run, &commands[k + 1..]), state);
            }
        }
        self.frame.fill(geometry, Usage::EveryFrame, &mut self.scratch);

        let pipeline = &mut self.pipeline;
        for (k, command) in commands.iter().enumerate() {
            match command {
                Command::Draw { state, first_run } => {
                    let runs = runs_from(*first_run, &commands[k + 1..]);
                    pipeline.draw(state, target, &self.frame, runs, None)?;
                }
                Command::CallList { state, list, instances } => {
                    let instances = instances.as_ref().map(|(stream, count)| (&**stream, *count));
                    pipeline.draw(state, target, &list.0, 0..list.0.runs.len(), instances)?;
                }
                Command::Clear { state, colour } => {
                    state.target.as_ref().unwrap_or(target).bind(state.viewport);
                    Target::clear_bound(&pipeline.gl, colour.map(|colour| colour.0.into()));
                }
                Command::SetUniform { program, name, value } => {
                    program.bind();
                    program.set(name, *value);
                }
                Command::WriteTexture { texture, bytes } => texture.write(&data[bytes.clone()])?,
                Command::WriteInstances { stream, offset_bytes, bytes } => {
                    stream.buffer.write(*offset_bytes, &data[bytes.clone()]);
                }
            }
            if cfg!(debug_assertions) {
                pipeline.gl.check()?;
            }
        }
        Ok(())
    }
}

impl Pipeline {
    fn draw(
        &mut self,
        state: &State,
        target: &Target,
        geometry: &Uploaded,
        runs: Range<usize>,
        instances: Option<(&Stream, u32)>,
    ) -> Result<(), Error> {
        state.target.as_ref().unwrap_or(target).bind(state.viewport);
        state.raster.apply(&self.gl);
        if let Some(texture) = &state.texture {
            texture.bind();
        }

        let features = [state.texture.is_some(), state.fog.is_some(), state.flat];
        let built_in =
            &self.built_in[features.iter().rfold(0, |bits, &on| bits << 1 | usize::from(on))];
        let program = state.program.as_ref().unwrap_or(built_in);
        program.bind();
        program.set("u_clip_from_model", state.clip_from_model());
        program.set("u_eye_from_model", state.eye_from_model);
        if let Some(fog) = &state.fog {
            program.set("u_fog_colour", fog.colour.0.truncate());
            program.set("u_fog_clarity", fog.clarity_line());
        }

        let (stream, copies) = instances.unzip();
        self.vertex_array.feed(program, &geometry.vertices, stream)?;
        geometry.indices.bind();
        for run in &geometry.runs[runs] {
            let indices = run.indexed.then_some(geometry.index_width);
            self.vertex_array.draw(run.topology, run.range.clone(), indices, copies);
            self.counts.draw_calls += 1;
            self.counts.vertices += run.range.len() * copies.unwrap_or(1) as usize;
        }
        Ok(())
    }
}
