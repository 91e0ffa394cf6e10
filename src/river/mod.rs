//! The painted river: pixel art whose reflections are right by geometry and still look painted.
//!
//! A [`World`] describes a [`Terrain`] and a camera. The [`raycast`] finds what each pixel sees and
//! what the water there mirrors. The painter turns that into palette indices, copying painted
//! pixels into the water, and the [`palette`] gives them the hour's colours.
//!
//! ```
//! use mirrorpond::river::palette::Hour;
//! use mirrorpond::river::{Preset, River};
//!
//! let mut river = River::new(Preset::Bend.world());
//! let dusk = river.picture();
//! river.edit(|world| world.hour = Hour::Midday);
//! let midday = river.picture();
//! assert_eq!(dusk.inks, midday.inks);
//! assert_ne!(dusk.palette, midday.palette);
//! ```

pub mod export;
mod grid;
pub mod live;
mod paint;
pub mod palette;
mod picture;
pub mod raycast;
mod teach;
mod terrain;
mod view;
mod wind;
pub mod world;

use std::cell::OnceCell;

pub use grid::Grid;
pub use paint::{Dab, Painting, Source};
pub use picture::Picture;
pub use teach::{Layer, MapKey, Probe};
pub use terrain::{Sounding, Terrain};
pub use view::View;
pub use world::{Preset, World};

use palette::Palette;

/// A world, and as much of the work on it as still holds.
pub struct River {
    world: World,
    terrain: Terrain,
    palette: Palette,
    painting: OnceCell<Painting>,
}

impl River {
    /// Lays out a world's land. It is painted when first asked for.
    pub fn new(world: World) -> Self {
        let (terrain, palette) = (Terrain::new(&world), Palette::of(&world));
        Self { world, terrain, palette, painting: OnceCell::new() }
    }

    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its land.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Changes the world, redoing only what the change touches. Returns whether anything changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut World)) -> bool {
        let mut old = self.world.clone();
        change(&mut self.world);
        let new = &self.world;
        if *new == old {
            return false;
        }
        if (new.seed, &new.ground, new.bank, new.grass)
            != (old.seed, &old.ground, old.bank, old.grass)
        {
            self.terrain = Terrain::new(new);
        }
        if (new.hour, new.water, &new.palette) != (old.hour, old.water, &old.palette) {
            self.palette = Palette::of(new);
        }
        old.hour = new.hour;
        if *new != old {
            self.painting.take();
        }
        true
    }

    /// The painter's work, layer by layer.
    pub fn painting(&self) -> &Painting {
        self.painting.get_or_init(|| paint::paint(&self.world, &self.terrain))
    }

    /// The finished picture.
    pub fn picture(&self) -> Picture {
        Picture { inks: self.painting().inks.clone(), palette: self.palette.clone() }
    }
}
