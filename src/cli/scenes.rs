//! The scenes that every window can switch between.

use super::{compare, lesson, river, sphere};
use crate::host::Exhibit;
use crate::scene::Clock;
use crate::sphere::OPENING_TIME_S;

pub fn defaults() -> Vec<Exhibit> {
    let clock = Clock::starting_at(OPENING_TIME_S);
    vec![
        sphere::exhibit(Default::default(), clock),
        river::exhibit(Default::default(), Clock::starting_at(0.0)),
        lesson::exhibit(Default::default(), clock),
        compare::default_exhibit(clock),
    ]
}

/// Every scene as it opens by default, but with `chosen` as the user asked for it; and its place.
pub fn beside_the_others(chosen: Exhibit) -> (Vec<Exhibit>, usize) {
    let mut exhibits = defaults();
    let twin = exhibits.iter().position(|exhibit| exhibit.title() == chosen.title());
    let place = twin.inspect(|&twin| drop(exhibits.remove(twin))).unwrap_or(exhibits.len());
    exhibits.insert(place, chosen);
    (exhibits, place)
}
