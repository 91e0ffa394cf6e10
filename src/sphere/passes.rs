//! The five passes, and lists of them.

use std::fmt;
use std::str::FromStr;

/// One of the things that a frame draws.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// The blocks and the ball, as the mirror shows them.
    ReflectedObjects = 1,
    /// The floor, as the mirror shows it.
    ReflectedFloor,
    /// The sphere's surface.
    Glass,
    /// The blocks and the ball.
    RealObjects,
    /// The floor.
    RealFloor,
}

impl Pass {
    /// All five, in the order that works.
    pub const ALL: [Self; 5] = [
        Self::ReflectedObjects,
        Self::ReflectedFloor,
        Self::Glass,
        Self::RealObjects,
        Self::RealFloor,
    ];

    /// Fog costs every pixel something, and the real things never stray as far as it.
    pub(crate) fn reaches_fog(self) -> bool {
        !matches!(self, Self::Glass | Self::RealObjects)
    }
}

/// Which passes to draw, and in what order. It is written as their numbers: `12345`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passes(pub Vec<Pass>);

impl Passes {
    /// Leaves `pass` out, or puts it back before the first that should follow it.
    pub fn toggle(&mut self, pass: Pass) {
        if self.0.contains(&pass) {
            self.0.retain(|&other| other != pass);
        } else {
            let later = self.0.iter().position(|&other| other as u8 > pass as u8);
            self.0.insert(later.unwrap_or(self.0.len()), pass);
        }
    }
}

impl Default for Passes {
    fn default() -> Self {
        Self(Pass::ALL.into())
    }
}

impl FromStr for Passes {
    type Err = String;

    fn from_str(digits: &str) -> Result<Self, String> {
        let mut passes = Vec::new();
        for digit in digits.chars() {
            let pass = Pass::ALL.into_iter().find(|&pass| digit.to_digit(10) == Some(pass as u32));
            match pass {
                None => return Err(format!("'{digit}' is not a pass: use the digits 1 to 5")),
                Some(pass) if passes.contains(&pass) => {
                    return Err(format!("pass {digit} is there twice"));
                }
                Some(pass) => passes.push(pass),
            }
        }
        Ok(Self(passes))
    }
}

impl fmt::Display for Passes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&pass| write!(f, "{}", pass as u8))
    }
}
