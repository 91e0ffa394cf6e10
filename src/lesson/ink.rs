//! One colour for each thing, in the figures, the text and the listings alike.

use egui::Color32;

pub const EYE: Color32 = Color32::from_rgb(255, 214, 92);
pub const CENTRE: Color32 = Color32::from_rgb(178, 172, 255);
pub const POINT: Color32 = Color32::from_rgb(124, 230, 134);
pub const SPOT: Color32 = Color32::from_rgb(92, 220, 255);
pub const IMAGE: Color32 = Color32::from_rgb(255, 138, 222);
pub const BOUNCED: Color32 = Color32::from_rgb(255, 160, 84);
pub const BRACKET: Color32 = Color32::from_rgb(112, 160, 255);
pub const WRONG: Color32 = Color32::from_rgb(255, 108, 108);

pub const TEXT: Color32 = Color32::from_rgb(226, 229, 236);
pub const FAINT: Color32 = Color32::from_rgb(140, 147, 162);
pub const GLASS: Color32 = Color32::from_rgb(44, 48, 60);
pub const PAGE: Color32 = Color32::from_rgb(24, 26, 33);
pub const WELL: Color32 = Color32::from_rgb(13, 14, 19);

/// The colour of a thing, by the name that the text and the code give it.
pub fn of(name: &str) -> Option<Color32> {
    Some(match name {
        "eye" | "ray" => EYE,
        "centre" | "normal" => CENTRE,
        "point" | "wanted" => POINT,
        "spot" => SPOT,
        "image" | "images" => IMAGE,
        "bounced" => BOUNCED,
        "bracket" | "near" | "far" | "middle" => BRACKET,
        "wrong" => WRONG,
        _ => return None,
    })
}
