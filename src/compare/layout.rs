//! Where the pictures go.

use glam::{UVec2, uvec2};

use super::bar;
use crate::gl::Rect;

const GAP_PX: u32 = 4;

/// How the port and its reference are shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// One beside the other
    #[default]
    SideBySide,
    /// One picture, with the port left of a line that can be dragged
    Wipe,
    /// What differs, amplified
    Difference,
    /// Both pictures, the wipe and the difference
    Sheet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Port,
    Reference,
    Wipe,
    Difference,
}

impl Layout {
    pub(super) const ALL: [Self; 4] = [Self::SideBySide, Self::Wipe, Self::Difference, Self::Sheet];

    pub(super) fn label(self) -> &'static str {
        ["Side by side", "Wipe", "Difference", "Sheet"][self as usize]
    }

    fn grid(self) -> (UVec2, &'static [Panel]) {
        match self {
            Self::SideBySide => (uvec2(2, 1), &[Panel::Port, Panel::Reference]),
            Self::Wipe => (UVec2::ONE, &[Panel::Wipe]),
            Self::Difference => (UVec2::ONE, &[Panel::Difference]),
            Self::Sheet => {
                (uvec2(2, 2), &[Panel::Port, Panel::Reference, Panel::Wipe, Panel::Difference])
            }
        }
    }

    /// The drawing area that gives each of its pictures this size.
    pub fn size_for(self, picture: UVec2) -> UVec2 {
        self.grid().0 * (picture + GAP_PX) - GAP_PX + uvec2(0, bar::HEIGHT_PT as u32)
    }

    /// Its panels, as large as fit in `room` with the proportions of `shape`, and all of one size.
    pub(super) fn panels(self, room: UVec2, shape: UVec2) -> Vec<(Panel, Rect)> {
        let (grid, panels) = self.grid();
        let gaps = (grid - 1) * GAP_PX;
        let scale =
            ((room.saturating_sub(gaps) / grid).as_dvec2() / shape.as_dvec2()).min_element();
        let size = (shape.as_dvec2() * scale).round().as_uvec2().max(UVec2::ONE);
        let margin = room.saturating_sub(size * grid + gaps) / 2;
        let rect = |k: u32| Rect {
            corner: margin + uvec2(k % grid.x, k / grid.x) * (size + GAP_PX),
            size,
        };
        panels.iter().copied().zip((0..).map(rect)).collect()
    }
}
