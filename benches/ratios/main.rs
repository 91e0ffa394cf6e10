//! Each feature beside its peer, in turn and in one run. Start it with `scripts/bench`.

mod batcher;
mod exact;
mod river;
mod sphere;
mod table;
mod waves;

const GROUPS: &[(&str, fn())] = &[
    ("sphere", sphere::run),
    ("batcher", batcher::run),
    ("exact", exact::run),
    ("waves", waves::run),
    ("river", river::run),
];

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("{}", table::mirrorpond("--size 1x1 --bench 1")["renderer"].as_str().unwrap());
    for (name, run) in GROUPS {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            table::heading(name);
            run();
        }
    }
}
