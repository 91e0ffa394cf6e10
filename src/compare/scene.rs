//! The comparison as a scene.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::{UVec2, Vec2, uvec2, vec2};

use super::layout::Panel;
use super::measurement::{Measurement, Rig};
use super::reference::Reference;
use super::{Against, Layout, bar};
use crate::gl::{BufferBits, Filter, Format, Gl, Rect, Texture, Wrap};
use crate::immediate::{Batcher, Colour};
use crate::scene::{Clock, Input, Key, Scene};
use crate::sphere::{self, DEMO_SIZE, Sphere};

/// The first frames pay for compiling shaders and touching memory.
const WARM_UP_FRAMES: usize = 3;
/// How much of each frame's time goes into the averages that are shown.
const TIME_SMOOTHING: f64 = 0.15;
/// A press this near the wipe's line takes hold of it, as a share of the panel's width.
const WIPE_REACH: f32 = 0.04;
const BACKGROUND: Colour = Colour::grey(0.11);

/// What to compare, and how to show it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The port's options. The demo is given its steps and splits.
    pub sphere: sphere::Options,
    /// The buffers that both draw into.
    pub bits: BufferBits,
    /// What to compare with.
    pub against: Against,
    /// The C++ demo, or its folder, if it is not in a checkout nearby.
    pub legacy: Option<PathBuf>,
    /// How to show them.
    pub layout: Layout,
}

/// The port and a reference, on one clock and one camera.
pub struct Compare {
    gl: Gl,
    options: Options,
    sphere: Sphere,
    reference: Reference,
    rig: Rig,
    time_s: f64,
    panels: Vec<(Panel, Rect)>,
    /// Where the wipe's line is, from 0 at the left to 1.
    wipe: f32,
    holding_wipe: bool,
    shown: Option<Shown>,
    /// For the next draw to report.
    failure: Option<anyhow::Error>,
    /// Why the last change of reference was refused.
    refusal: Option<String>,
}

struct Shown {
    /// What was measured. While it stays the same, nothing is drawn again.
    moment: (sphere::Options, UVec2, f64),
    measurement: Measurement,
    /// The port, the reference and the difference.
    textures: [Texture; 3],
    uploaded: bool,
}

impl Compare {
    /// Opens the port and its reference.
    pub fn new(gl: &Gl, options: Options) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            sphere: Sphere::new(gl, options.sphere.clone())?,
            reference: Reference::open(gl, &options)?,
            rig: Rig::new(gl, options.bits)?,
            options,
            time_s: 0.0,
            panels: Vec::new(),
            wipe: 0.5,
            holding_wipe: false,
            shown: None,
            failure: None,
            refusal: None,
        })
    }

    /// Opens against the C++ demo, or if that is not built, against the ray tracer, saying why.
    pub fn with_what_there_is(gl: &Gl) -> Result<Self> {
        let mut compare =
            Self::new(gl, Options { against: Against::RayTracer, ..Options::default() })?;
        compare.try_reference(Against::Demo);
        Ok(compare)
    }

    fn switch_reference(&mut self, against: Against) -> Result<()> {
        let options = Options { against, ..self.options.clone() };
        self.reference = Reference::open(&self.gl, &options)?;
        (self.options, self.shown, self.refusal) = (options, None, None);
        Ok(())
    }

    fn try_reference(&mut self, against: Against) {
        if against != self.options.against || self.shown.is_none() {
            self.refusal = self.switch_reference(against).err().map(|error| format!("{error:#}"));
        }
    }

    fn measure(&mut self, size: UVec2) -> Result<()> {
        let moment = (self.options.sphere.clone(), size, self.time_s);
        if self.shown.as_ref().is_some_and(|shown| shown.moment == moment) {
            return Ok(());
        }
        self.sphere.aim(moment.0.camera, moment.0.exact);
        let mut measure =
            || self.rig.measure(&mut self.sphere, &mut self.reference, size, self.time_s);

        let last = self
            .shown
            .take()
            .filter(|last| (last.moment.0.exact, last.moment.1) == (moment.0.exact, size));
        let (measurement, textures) = if let Some(Shown { measurement: last, textures, .. }) = last
        {
            let (mut now, smooth) =
                (measure()?, |last: f64, now: f64| last + (now - last) * TIME_SMOOTHING);
            now.port_ms = smooth(last.port_ms, now.port_ms);
            now.reference_ms =
                last.reference_ms.zip(now.reference_ms).map(|(last, now)| smooth(last, now));
            (now, textures)
        } else {
            let now = (0..WARM_UP_FRAMES).try_fold(measure()?, |_, _| measure())?;
            let texture = || {
                Texture::new(&self.gl, size, Format::Rgb8, (Filter::Linear, Wrap::Clamp), &now.port)
            };
            let textures = [texture()?, texture()?, texture()?];
            (now, textures)
        };
        self.shown = Some(Shown { moment, measurement, textures, uploaded: false });
        Ok(())
    }

    /// How far across the wipe's panel a place is, if there is such a panel; and whether it is in it.
    fn across_wipe(&self, at: Vec2) -> Option<(f32, bool)> {
        let (_, rect) = self.panels.iter().find(|(panel, _)| *panel == Panel::Wipe)?;
        let share = (at - rect.corner.as_vec2()) / rect.size.as_vec2();
        Some((share.x.clamp(0.0, 1.0), (0.0..=1.0).contains(&share.y)))
    }

    fn press_key(&mut self, key: Key) {
        match key {
            Key::Num1 => self.options.layout = Layout::SideBySide,
            Key::Num2 => self.options.layout = Layout::Wipe,
            Key::Num3 => self.options.layout = Layout::Difference,
            Key::Num4 => self.options.layout = Layout::Sheet,
            Key::D => self.try_reference(Against::Demo),
            Key::T => self.try_reference(Against::RayTracer),
            Key::E => self.options.sphere.exact ^= true,
            Key::OpenBracket => self.wipe = (self.wipe - 0.02).max(0.0),
            Key::CloseBracket => self.wipe = (self.wipe + 0.02).min(1.0),
            _ => self.options.sphere.camera.press_key(key),
        }
    }
}

impl Scene for Compare {
    fn advance_to(&mut self, time_s: f64) {
        self.time_s = time_s;
    }

    /// The measuring is done here, because the text needs its figures.
    fn ui(&mut self, ui: &egui::Context, clock: &mut Clock) {
        // A screenshot stands still, so the port must too.
        clock.paused |= self.shown.is_none() && self.reference.size().is_some();

        let room =
            (ui.viewport_rect().size() - egui::vec2(0.0, bar::HEIGHT_PT)) * ui.pixels_per_point();
        let room = vec2(room.x, room.y).round().as_uvec2();
        self.panels = self.options.layout.panels(room, self.reference.size().unwrap_or(DEMO_SIZE));
        let measured = self.measure(self.reference.size().unwrap_or(self.panels[0].1.size));
        self.failure = self.failure.take().or(measured.err());
        let Some(Shown { measurement, .. }) = &self.shown else { return };

        let port = if self.options.sphere.exact { "Rust port, exact" } else { "Rust port" };
        let timed = |name: &str, ms: Option<f64>| {
            ms.map_or(name.into(), |ms| format!("{name}: {ms:.1} ms"))
        };
        let labels = [
            timed(port, Some(measurement.port_ms)),
            timed(self.reference.name(), measurement.reference_ms),
        ];
        bar::label_panels(ui, &self.panels, labels, self.wipe);

        let verdict = match &self.refusal {
            Some(refusal) => egui::RichText::new(refusal).color(egui::Color32::LIGHT_RED),
            None => bar::verdict(measurement, self.options.against == Against::RayTracer),
        };
        let against = self.options.against.clone();
        bar::show(ui, &mut self.options, clock, verdict);
        let chosen = std::mem::replace(&mut self.options.against, against);
        if chosen != self.options.against {
            self.try_reference(chosen);
            ui.request_repaint();
        }
    }

    fn ui_is_part_of_picture(&self) -> bool {
        true
    }

    fn draw(&mut self, gl: &mut Batcher, _: UVec2) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        gl.clear(BACKGROUND);
        let Some(Shown { measurement, textures, uploaded, .. }) = &mut self.shown else {
            return Ok(());
        };
        if !std::mem::replace(uploaded, true) {
            let pictures = [&measurement.port, &measurement.reference, &measurement.difference];
            textures
                .iter()
                .zip(pictures)
                .for_each(|(texture, picture)| gl.write_texture(texture, picture));
        }

        let [port, reference, difference] = &*textures;
        for &(panel, Rect { corner, size }) in &self.panels {
            let texture = match panel {
                Panel::Port => port,
                Panel::Reference | Panel::Wipe => reference,
                Panel::Difference => difference,
            };
            let wiped =
                (panel == Panel::Wipe).then(|| (port, (size.x as f32 * self.wipe).round() as u32));
            for (texture, width) in [(texture, size.x)].into_iter().chain(wiped) {
                gl.viewport(Some(Rect { corner, size: uvec2(width, size.y) }));
                gl.fill_viewport(texture, Vec2::Y, vec2(width as f32 / size.x as f32, 0.0));
            }
        }
        Ok(())
    }

    fn input(&mut self, input: Input, size: UVec2) {
        match input {
            Input::Press(at) => {
                let near_line =
                    |(share, inside): (f32, bool)| inside && (share - self.wipe).abs() < WIPE_REACH;
                self.holding_wipe = self.across_wipe(at).is_some_and(near_line);
            }
            Input::Drag { to, by } => match self.across_wipe(to).filter(|_| self.holding_wipe) {
                Some((share, _)) => self.wipe = share,
                None => self
                    .options
                    .sphere
                    .camera
                    .drag(by, self.panels.first().map_or(size, |(_, rect)| rect.size)),
            },
            Input::Key(key) => self.press_key(key),
            _ => {}
        }
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        self.switch_reference(Against::Picture(path.into()))
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Drag, arrows", "turn the scene"),
            ("1 2 3 4", "side by side, wipe, difference, sheet"),
            ("Drag the line, [ ]", "move the wipe"),
            ("D, T", "against the C++ demo, or the ray tracer"),
            ("Drop a file", "against a screenshot"),
            ("E", "exact, or as the demo"),
        ]
    }

    fn redraw_arguments(&self) -> Option<Vec<String>> {
        let view = clap::ValueEnum::to_possible_value(&self.options.layout)?;
        let mut arguments = vec!["compare".into(), "--view".into(), view.get_name().into()];
        match &self.options.against {
            Against::Demo => arguments.extend(
                self.options.legacy.iter().map(|path| format!("--legacy={}", path.display())),
            ),
            Against::RayTracer => arguments.extend(["--against", "ray-tracer"].map(String::from)),
            Against::Picture(path) => arguments.push(format!("--against={}", path.display())),
        }
        Some([arguments, self.options.sphere.arguments()].concat())
    }
}
