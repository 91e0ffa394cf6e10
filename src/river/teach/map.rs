//! The map of what the mirror sees.

use crate::noise::floor;
use crate::river::palette::{Colour, Ink, Palette};
use crate::river::raycast::{Mirrored, Texel};
use crate::river::{Grid, Painting, Picture, Source};

/// A class of pixel on the map. Its number is its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`legend` says what each is")]
pub enum MapKey {
    Sky,
    Ground,
    Object,
    Copied,
    MirrorsSky,
    MirrorsBank,
    MirrorsCover,
    MirrorsObject,
    Thread,
}

impl MapKey {
    /// Every class, in order.
    pub const ALL: [Self; 9] = {
        use MapKey::*;
        [Sky, Ground, Object, Copied, MirrorsSky, MirrorsBank, MirrorsCover, MirrorsObject, Thread]
    };

    /// Its colour, and what it means.
    pub fn legend(self) -> (Colour, &'static str) {
        let (colour, meaning) = match self {
            Self::Sky => ([236, 238, 240], "sky"),
            Self::Ground => ([150, 146, 140], "land"),
            Self::Object => ([84, 88, 84], "object"),
            Self::Copied => ([110, 40, 44], "land that is mirrored"),
            Self::MirrorsSky => ([74, 138, 222], "mirrors the sky"),
            Self::MirrorsBank => ([228, 66, 56], "mirrors a bank"),
            Self::MirrorsCover => ([246, 190, 72], "mirrors grass or a stone"),
            Self::MirrorsObject => ([40, 186, 140], "mirrors an object"),
            Self::Thread => ([160, 226, 250], "far thread"),
        };
        (Colour(colour), meaning)
    }

    /// The class of a pixel, but for whether it is mirrored.
    pub(super) fn of(painting: &Painting, column: i32, row: i32) -> Self {
        if painting.object_at(column, row).is_some() {
            return Self::Object;
        }
        match (
            painting.seen[(column, row)],
            painting.reflected[(column, row)].map(|dab| dab.source),
        ) {
            (Texel::Sky, _) => Self::Sky,
            (Texel::Ground { .. }, _) => Self::Ground,
            (_, Some(Source::Object(_))) => Self::MirrorsObject,
            (Texel::Water { mirrors: Mirrored::Ground(_), .. }, _) => Self::MirrorsBank,
            (_, Some(_)) => Self::MirrorsCover,
            (Texel::Water { mirrors: Mirrored::Thread, .. }, _) => Self::Thread,
            _ => Self::MirrorsSky,
        }
    }

    fn ink(self) -> Ink {
        Ink(self as u8)
    }
}

pub fn draw(painting: &Painting) -> Picture {
    let view = &painting.view;
    let mut inks = Grid::from_fn(view.width, view.height, |column, row| {
        MapKey::of(painting, column, row).ink()
    });
    let source = |column, row| match painting.seen.get(column, row) {
        Some(Texel::Water { mirrors: Mirrored::Ground(hit), .. }) => Some(floor(hit.row(view))),
        _ => None,
    };
    for (column, row, _) in painting.seen.places() {
        // One row of water mirrors all the land between its source and the last row's.
        let Some(top) = source(column, row) else { continue };
        for copied in top.max(0)..=source(column, row - 1).unwrap_or(top).min(row) {
            if inks[(column, copied)] == MapKey::Ground.ink() {
                inks[(column, copied)] = MapKey::Copied.ink();
            }
        }
    }
    Picture { inks, palette: Palette::fixed(MapKey::ALL.map(|key| key.legend().0)) }
}
