//! The batcher against a real driver, in each dialect.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use image::RgbImage;
use mirrorpond::gl::*;
use mirrorpond::glam::camera::rh::proj::opengl::{orthographic, perspective};
use mirrorpond::glam::{Vec2, Vec3, uvec2, vec2, vec3};
use mirrorpond::host::headless_context;
use mirrorpond::immediate::*;

const RED: Colour = Colour::rgb(1.0, 0.0, 0.0);
const GREEN: Colour = Colour::rgb(0.0, 1.0, 0.0);
const NEAREST: (Filter, Wrap) = (Filter::Nearest, Wrap::Clamp);

/// A square target in which a unit is a pixel, counted from the top left.
struct Canvas {
    context: Gl,
    renderer: Renderer,
    target: Target,
    gl: Batcher,
}

impl Canvas {
    fn each(apis: &[Api], side: u32, test: impl Fn(&mut Self)) {
        for &api in apis {
            println!("{api}");
            let context = headless_context(&[api]).unwrap();
            let bits = BufferBits { depth: DepthBits::TwentyFourWithStencil, ..Default::default() };
            let target = Target::new(&context, uvec2(side, side), bits).unwrap();
            test(&mut Self {
                renderer: Renderer::new(&context).unwrap(),
                context,
                target,
                gl: Batcher::new(),
            });
        }
    }

    fn draw(&mut self, frame: impl FnOnce(&mut Batcher)) -> FrameCounts {
        let side = self.target.size().x as f32;
        self.gl.clear(Colour::BLACK);
        self.gl.projection(orthographic(0.0, side, side, 0.0, -1.0, 1.0));
        frame(&mut self.gl);
        self.renderer.flush(&mut self.gl, &self.target).unwrap()
    }

    fn picture(&mut self, frame: impl FnOnce(&mut Batcher)) -> RgbImage {
        self.draw(frame);
        self.target.read().unwrap()
    }
}

/// Clockwise on the screen.
fn square(corner: Vec2, side: f32, z: f32) -> [Vec3; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|offset| (corner + offset * side).extend(z))
}

fn fill(gl: &mut Batcher, colour: Colour, z: f32) {
    gl.begin(Primitive::Quads).colour(colour).vertices(square(Vec2::ZERO, 8.0, z));
}

fn lit(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0 != [0; 3]).count()
}

/// Gives each of the first `quads` pixels a quad in a colour that spells its number.
fn numbered_pixels(shape: &mut Shape, quads: u32) {
    for number in 0..quads {
        let [r, g, b, _] = (number + 1).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let corner = uvec2(number % 500, number / 500).as_vec2();
        shape.colour(Colour::rgb(r, g, b)).vertices(square(corner, 1.0, 0.0));
    }
}

fn assert_numbered(picture: &RgbImage, quads: u32) {
    for (number, pixel) in (1..).zip(picture.pixels()) {
        let [r, g, b] = pixel.0;
        assert_eq!(u32::from_le_bytes([r, g, b, 0]), if number <= quads { number } else { 0 });
    }
}

#[test]
fn nothing_is_lost_at_the_16_bit_boundary_or_at_a_million_vertices() {
    Canvas::each(&Api::ALL, 500, |canvas| {
        for quads in [16_383, 16_384, 16_385, 250_000] {
            let counts = canvas.draw(|gl| numbered_pixels(&mut gl.begin(Primitive::Quads), quads));
            assert_eq!(counts, FrameCounts { draw_calls: 1, vertices: 6 * quads as usize });
            assert_numbered(&canvas.target.read().unwrap(), quads);

            let mut geometry = Geometry::default();
            numbered_pixels(&mut geometry.begin(Primitive::Quads), quads);
            let list = List::new(&canvas.context, &geometry).unwrap();
            assert_numbered(&canvas.picture(|gl| gl.call_list(&list)), quads);
        }
    });
}

#[test]
fn a_fan_reaches_its_hub_from_beyond_the_16_bit_boundary() {
    Canvas::each(&Api::ALL, 200, |canvas| {
        let rim =
            (0..=70_000).map(|k| Vec2::from_angle(k as f32 / 70_000.0 * std::f32::consts::TAU));
        let fan = [Vec2::ZERO].into_iter().chain(rim).map(|at| (100.0 + 90.0 * at).extend(0.0));
        let picture = canvas.picture(|gl| _ = gl.begin(Primitive::TriangleFan).vertices(fan));
        assert!((lit(&picture) as f64 / (std::f64::consts::PI * 8100.0) - 1.0).abs() < 0.002);
    });
}

#[test]
fn points_lines_and_wireframes_light_their_pixels() {
    Canvas::each(&Api::ALL, 16, |canvas| {
        let corners = square(vec2(2.5, 2.5), 10.0, 0.0);
        // Which of a corner, the closing edge, the diagonal and the inside are lit.
        let mut lights = |primitive, wireframe, cull| {
            let picture = canvas.picture(|gl| {
                gl.wireframe(wireframe);
                gl.cull(cull);
                gl.begin(primitive).vertices(corners);
            });
            [(12, 12), (2, 7), (7, 7), (9, 4)].map(|pixel| picture[pixel].0[0] / 255)
        };
        assert_eq!(lights(Primitive::Points, false, Cull::Nothing), [1, 0, 0, 0]);
        assert_eq!(lights(Primitive::LineStrip, false, Cull::Nothing)[1..], [0, 0, 0]);
        assert_eq!(lights(Primitive::LineLoop, false, Cull::Nothing)[1..], [1, 0, 0]);
        assert_eq!(lights(Primitive::Polygon, false, Cull::Anticlockwise)[2..], [1, 1]);
        assert_eq!(lights(Primitive::Polygon, false, Cull::Clockwise), [0; 4]);
        assert_eq!(lights(Primitive::Quads, true, Cull::Anticlockwise)[1..], [1, 1, 0]);
        assert_eq!(lights(Primitive::Quads, true, Cull::Clockwise), [0; 4]);
    });
}

#[test]
fn depth_blending_and_stencil_follow_their_equations() {
    Canvas::each(&Api::ALL, 8, |canvas| {
        let mut green_behind_red = |depth, blend| {
            let picture = canvas.picture(|gl| {
                gl.depth(depth);
                fill(gl, RED, 0.5);
                gl.blend(blend);
                fill(gl, GREEN.with_alpha(0.2), 0.0);
            });
            picture[(4, 4)].0
        };
        assert_eq!(green_behind_red(Depth::TestAndWrite, Blend::Off), [255, 0, 0]);
        assert_eq!(green_behind_red(Depth::TestOnly, Blend::Off), [0, 255, 0]);
        assert_eq!(green_behind_red(Depth::Off, Blend::Alpha), [204, 51, 0]);
        assert_eq!(green_behind_red(Depth::Off, Blend::Add), [255, 51, 0]);

        let masked = canvas.picture(|gl| {
            gl.stencil(Stencil::Mark);
            gl.begin(Primitive::Quads).colour(Colour::BLACK).vertices(square(Vec2::ONE, 3.0, 0.0));
            gl.stencil(Stencil::WhereMarked);
            fill(gl, RED, 0.0);
        });
        assert_eq!(lit(&masked), 9);
    });
}

#[test]
fn fog_is_right_on_a_floor_that_reaches_behind_the_eye() {
    let fog = Fog { colour: RED, start: 2.0, end: 10.0 };
    Canvas::each(&Api::ALL, 64, |canvas| {
        let picture = canvas.picture(|gl| {
            gl.projection(perspective(90_f32.to_radians(), 1.0, 0.5, 1000.0));
            gl.fog(Some(fog));
            let floor = square(Vec2::splat(-500.0), 1000.0, -1.0).map(|p| vec3(p.x, p.z, p.y));
            gl.begin(Primitive::Quads).colour(GREEN).vertices(floor);
        });
        for row in 33..64 {
            let depth = 32.0 / (row as f32 + 0.5 - 32.0);
            let green = (255.0 * ((10.0 - depth) / 8.0).clamp(0.0, 1.0)).round() as u8;
            let [r, g, _] = picture[(20, row)].0;
            assert!(g.abs_diff(green) <= 1 && r.abs_diff(255 - green) <= 1, "row {row}");
        }
    });
}

#[test]
fn a_texture_written_mid_frame_changes_only_later_shapes() {
    Canvas::each(&Api::ALL, 8, |canvas| {
        // Three bytes a row would trip over GL's default alignment of four.
        let texture = Texture::new(
            &canvas.context,
            uvec2(3, 2),
            Format::Grey8,
            NEAREST,
            &[0, 0, 0, 0, 0, 100],
        )
        .unwrap();
        let picture = canvas.picture(|gl| {
            gl.texture(Some(&texture));
            gl.tex_coord(Vec2::ONE);
            fill(gl, Colour::rgb(1.0, 1.0, 0.2), 0.0);
            gl.write_texture(&texture, &[200; 6]);
            gl.begin(Primitive::Points).vertex(vec3(0.5, 0.5, 0.0));
        });
        assert_eq!([picture[(0, 0)].0, picture[(4, 4)].0], [[200, 200, 40], [100, 100, 20]]);

        canvas.gl.write_texture(&texture, &[0; 5]);
        assert!(matches!(
            canvas.renderer.flush(&mut canvas.gl, &canvas.target),
            Err(Error::Mismatch(_))
        ));
    });
}

#[test]
fn a_target_can_be_drawn_into_and_shown_in_a_viewport() {
    Canvas::each(&Api::ALL, 8, |canvas| {
        let side = Target::new(&canvas.context, uvec2(2, 2), BufferBits::default()).unwrap();
        let picture = canvas.picture(|gl| {
            gl.scoped(|gl| {
                gl.target(Some(&side));
                gl.clear(GREEN);
                gl.viewport(Some(uvec2(1, 1).into()));
                gl.clear(RED);
            });
            gl.viewport(Some(Rect { corner: uvec2(4, 0), size: uvec2(4, 4) }));
            gl.fill_viewport(side.texture().unwrap(), Vec2::ZERO, Vec2::ONE);
        });
        assert_eq!(
            (lit(&picture), picture[(4, 0)].0, picture[(7, 3)].0),
            (16, [255, 0, 0], [0, 255, 0])
        );
    });
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Flat(Vec2);

impl VertexLayout for Flat {
    const ATTRIBUTES: &'static [Attribute] = &[Attribute::new("a_corner", Component::Float, 2, 0)];
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    x: f32,
    paint: [u8; 4],
}

impl VertexLayout for Tile {
    const ATTRIBUTES: &'static [Attribute] = &[
        Attribute::new("i_x", Component::Float, 1, offset_of!(Self, x)),
        Attribute::new("i_paint", Component::Unorm8, 4, offset_of!(Self, paint)),
    ];
}

fn program(context: &Gl, vertex: &'static str) -> Result<Program, Error> {
    let fragment = "in vec4 v_paint; void main() { frag_colour = v_paint; }";
    let source = ProgramSource {
        vertex: vec![Shader { name: "test.vert", text: vertex }],
        fragment: vec![Shader { name: "test.frag", text: fragment }],
        defines: vec![],
    };
    Program::new(context, source)
}

#[test]
fn a_list_is_instanced_with_a_program_and_vertex_type_of_its_own() {
    const TILES: &str = "uniform mat4 u_clip_from_model; uniform float u_row;
        in vec2 a_corner; in float i_x; in vec4 i_paint; out vec4 v_paint;
        void main() {
            gl_Position = u_clip_from_model * vec4(a_corner + vec2(i_x, u_row), 0.0, 1.0);
            v_paint = i_paint;
        }";
    Canvas::each(&[Api::Gl33, Api::Gles3], 8, |canvas| {
        let mut geometry = Geometry::default();
        let mut quad = geometry.begin(Primitive::Quads);
        for corner in square(Vec2::ZERO, 1.0, 0.0) {
            quad.push(Flat(corner.truncate()));
        }
        quad.end();
        let list = List::new(&canvas.context, &geometry).unwrap();
        let tile = |x: u8, red| Tile { x: x.into(), paint: [red, 0, 0, 255] };
        let tiles =
            Instances::new(&canvas.context, &[tile(0, 10), tile(2, 20), tile(4, 30)]).unwrap();
        let program = program(&canvas.context, TILES).unwrap();

        let counts = canvas.draw(|gl| {
            gl.program(Some(&program));
            gl.uniform("u_row", 0.0);
            gl.call_list_instanced(&list, &tiles, 3);
            gl.write_instances(&tiles, 1, &[tile(3, 99)]);
            gl.uniform("u_row", 1.0);
            gl.call_list_instanced(&list, &tiles, 2);
            // The divisors must not leak into an ordinary shape.
            gl.program(None);
            gl.begin(Primitive::Quads).colour(RED).vertices(square(vec2(0.0, 2.0), 2.0, 0.0));
        });
        let picture = canvas.target.read().unwrap();
        let row = |y| [0, 1, 2, 3, 4].map(|x| picture[(x, y)].0[0]);
        assert_eq!(
            [row(0), row(1), row(2)],
            [[10, 0, 20, 0, 30], [10, 0, 0, 99, 0], [255, 255, 0, 0, 0]]
        );
        assert_eq!(counts.draw_calls, 3);

        canvas.gl.program(Some(&program));
        canvas.gl.call_list(&list);
        let lacking = canvas.renderer.flush(&mut canvas.gl, &canvas.target).unwrap_err();
        assert!(lacking.to_string().contains("a shader reads i_"), "{lacking}");
    });
    Canvas::each(&[Api::Gles2], 8, |canvas| {
        assert!(matches!(
            Instances::new(&canvas.context, &[Tile::zeroed()]),
            Err(Error::Unsupported(_))
        ));
    });
}

#[test]
fn a_program_of_your_own_reads_the_normal() {
    const NORMALS: &str = "uniform mat4 u_clip_from_model; in vec3 a_position; in vec3 a_normal; out vec4 v_paint;
        void main() { gl_Position = u_clip_from_model * vec4(a_position, 1.0); v_paint = vec4(abs(a_normal), 1.0); }";
    Canvas::each(&Api::ALL, 8, |canvas| {
        let program = program(&canvas.context, NORMALS).unwrap();
        let picture = canvas.picture(|gl| {
            gl.program(Some(&program));
            gl.normal(vec3(0.6, -0.8, 0.0));
            fill(gl, RED, 0.0);
        });
        assert!(
            picture[(4, 4)]
                .0
                .iter()
                .zip([153, 204, 0])
                .all(|(found, wanted)| found.abs_diff(wanted) <= 1)
        );
    });
}

#[test]
fn a_shader_error_names_the_file_and_shows_the_line() {
    Canvas::each(&Api::ALL, 1, |canvas| {
        let error = program(&canvas.context, "// π\nvoid main() {\n    gl_Position = nowhere;\n}")
            .err()
            .unwrap();
        assert!(error.to_string().contains("test.vert:3 | gl_Position = nowhere;"), "{error}");
    });
}

#[test]
fn a_thread_gets_one_context_at_a_time() {
    let first = headless_context(&Api::ALL).unwrap();
    assert!(headless_context(&Api::ALL).is_err());
    drop(first);
    assert!(headless_context(&Api::ALL).is_ok());
}

#[test]
fn a_steady_frame_of_the_sphere_allocates_nothing() {
    use mirrorpond::scene::Scene;
    use mirrorpond::sphere::{Options, Sphere};
    Canvas::each(&Api::ALL, 32, |canvas| {
        for wireframe in [false, true] {
            let mut sphere =
                Sphere::new(&canvas.context, Options { wireframe, ..Options::default() }).unwrap();
            let mut frame = || {
                sphere.draw(&mut canvas.gl, uvec2(32, 32)).unwrap();
                canvas.renderer.flush(&mut canvas.gl, &canvas.target).unwrap();
            };
            frame();
            assert_eq!(allocation_counter::measure(frame).count_total, 0);
        }
    });
}
