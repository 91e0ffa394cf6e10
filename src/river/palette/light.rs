//! Mixing an hour's colours, in linear light.
//!
//! A step of land is its albedo under a blend from the ambient light to the sun, scaled to the
//! luminance of its grey times the hour's key. So every hour keeps the same order of values.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Hour, Ramp};
use crate::files::toml::TomlFile;
use crate::river::world::{Water, World};

/// An sRGB colour. In a file it is `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if digits.len() == 6 && !digits.starts_with('+') => {
                Ok(Self([red, green, blue]))
            }
            _ => Err(format!("{text:?} is not a colour; write it as \"#rrggbb\"")),
        }
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Colour {
    fn linear(self) -> Vec3 {
        let decode =
            |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        Vec3::from(self.0.map(|channel| decode(f32::from(channel) / 255.0)))
    }

    /// What is too bright to show whitens, keeping its luminance.
    fn from_linear(light: Vec3) -> Self {
        let (peak, grey) = (light.max_element(), luminance(light).min(1.0));
        let whitening = if peak > 1.0 { (peak - 1.0) / (peak - grey) } else { 0.0 };
        let encode =
            |c: f32| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        let shown = light.lerp(Vec3::splat(grey), whitening);
        Self(shown.to_array().map(|channel| (encode(channel) * 255.0).round() as u8))
    }
}

fn luminance(light: Vec3) -> f32 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

fn with_luminance(hue: Vec3, wanted: f32) -> Vec3 {
    hue * wanted / luminance(hue).max(1e-6)
}

/// Colours spread evenly over a ramp, from its first step to its last.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Vec<Colour>")]
pub struct Gradient(Vec<Colour>);

impl TryFrom<Vec<Colour>> for Gradient {
    type Error = &'static str;

    fn try_from(colours: Vec<Colour>) -> Result<Self, Self::Error> {
        if colours.is_empty() { Err("a ramp needs at least one colour") } else { Ok(Self(colours)) }
    }
}

impl Gradient {
    fn at(&self, share: f32) -> Vec3 {
        let place = share * (self.0.len() - 1) as f32;
        let stop = |index: usize| self.0[index.min(self.0.len() - 1)].linear();
        stop(place as usize).lerp(stop(place as usize + 1), place.fract())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Light {
    sun: Colour,
    ambient: Colour,
    water_key: f32,
    land_key: f32,
    milk: Colour,
    bed: Colour,
    sky: Gradient,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipes {
    albedo: BTreeMap<Ramp, Colour>,
    hour: BTreeMap<Hour, Light>,
}

static RECIPES: LazyLock<Recipes> = LazyLock::new(|| {
    TomlFile::from_text("built-in palette", include_str!("../../../assets/river/palette.toml"))
        .parse()
        .expect("the tests mix every hour")
});

/// The colours of all the ramps, in the palette's order.
pub fn mix_ramps(world: &World) -> Vec<Colour> {
    let light = &RECIPES.hour[&world.hour];
    let own = |ramp| world.palette.get(&world.hour).and_then(|own| own.get(&ramp));
    let sky = own(Ramp::Sky).unwrap_or(&light.sky);
    let milk = light.milk.linear();

    let mix = |ramp: Ramp, share: f32, grey: u8| {
        let value = luminance(Colour([grey; 3]).linear());
        let land = |sunlit: f32, haze: f32| {
            let lit = light.ambient.linear().lerp(light.sun.linear(), sunlit.powf(1.3));
            let hue = with_luminance(RECIPES.albedo[&ramp].linear() * lit, 1.0);
            with_luminance(hue.lerp(with_luminance(sky.at(0.6), 1.0), haze), value * light.land_key)
        };
        match (ramp, world.water) {
            (Ramp::Sky, _) | (Ramp::Mirror, Water::Clear) => sky.at(share),
            (Ramp::Mirror, Water::Milky) => {
                with_luminance(sky.at(share).lerp(milk, 0.5), luminance(sky.at(share)))
            }
            (Ramp::Water, water) => {
                // The ramp has to meet the mirror's darkest step, in hue and in value.
                let top = sky.at(1.0);
                let body = if water == Water::Milky { milk.lerp(top, 0.55) } else { top };
                let meets = luminance(top) / luminance(Colour([170; 3]).linear());
                let hue = with_luminance(light.bed.linear(), 1.0)
                    .lerp(with_luminance(body, 1.0), share.sqrt());
                with_luminance(hue, value * light.water_key.min(meets))
            }
            // Two steps that spanned all the way from shade to sun would be two materials.
            (Ramp::Ridge, _) => land(0.15 + 0.4 * share, 0.6),
            (Ramp::Scrub, _) => land(0.7 * share, 0.3),
            (Ramp::Boulder, _) => land(0.85 * share, 0.08),
            _ => land(share, 0.0),
        }
    };

    let mut colours = Vec::with_capacity(256);
    for ramp in Ramp::ALL {
        for (step, &grey) in ramp.greys().iter().enumerate() {
            let share = step as f32 / (ramp.greys().len() - 1) as f32;
            let light = own(ramp).map_or_else(|| mix(ramp, share, grey), |own| own.at(share));
            colours.push(Colour::from_linear(light));
        }
    }
    colours
}
