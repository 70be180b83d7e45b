//! The molecule, and the graph of its two laws of force.

use std::cmp::Ordering;

use glam::{Vec2, vec2};
use sproing_core::sim::Law;

use super::model::{GRAVITY, Molecule, NAMES, PAIRS, STIFFNESS, SpringState};
use crate::diagram::layers::{Coil, Plot, pane};
use crate::diagram::{Align, Ink, Pen, Rect, View};
use crate::format;

const RADIUS_METRES: f32 = 0.115;
/// Masses that are nearer to each other than this, in metres, are drawn apart.
const CROWDED: f64 = 0.4;

/// Where a mass is on the canvas. Under gravity all four come to rest on one spot, so each is drawn toward a corner of
/// its own as it nears another.
pub fn point(molecule: &Molecule, view: View, mass: usize) -> Vec2 {
    let others = (0..NAMES.len()).filter(|&other| other != mass);
    let nearest =
        others.map(|other| molecule.seen(other).distance(molecule.seen(mass))).fold(CROWDED, f64::min);
    let corner = [vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)][mass];
    let shift = RADIUS_METRES * (1.0 - nearest / CROWDED) as f32 * corner;
    view.point(molecule.seen(mass).as_vec3().truncate() + shift)
}

/// Nearer masses look larger.
fn radius(molecule: &Molecule, view: View, mass: usize) -> f32 {
    RADIUS_METRES * view.scale * (1.0 + 0.25 * molecule.seen(mass).z as f32).clamp(0.6, 1.4)
}

fn ink_of(strain: f64) -> Ink {
    match SpringState::of(strain) {
        SpringState::Stretched => Ink::Force,
        SpringState::Squeezed => Ink::OtherWave,
        SpringState::Relaxed => Ink::Spring,
    }
}

pub fn molecule(
    pen: &Pen,
    view: View,
    molecule: &Molecule,
    chosen_spring: Option<usize>,
    shows_strains: bool,
) {
    let mut labels = Vec::new();
    for (spring, (tie, strain)) in molecule.bodies.ties.iter().zip(molecule.strains()).enumerate() {
        let ends = tie.ends.map(|end| point(molecule, view, end));
        if Some(spring) == chosen_spring {
            pen.line(&ends, 0.19 * view.scale, Ink::Wave.faded(0.13));
        }
        let Some(strain) = strain else {
            pen.dashed(&ends, 1.2, Ink::Spring.faded(0.7));
            continue;
        };
        let coil = Coil {
            turns: (9.0 * tie.rest_length) as usize,
            radius: 0.05 * view.scale,
            wire: (0.017 * view.scale * (tie.stiffness / STIFFNESS).powf(0.8) as f32).max(0.7),
            ink: ink_of(strain),
        };
        coil.draw(pen, ends, tie.ends.map(|end| radius(molecule, view, end) + 3.0), 1.0);
        if shows_strains && SpringState::of(strain) != SpringState::Relaxed {
            labels.push((label_place(view, ends), strain));
        }
    }

    let mut far_to_near = [0, 1, 2, 3];
    far_to_near
        .sort_by(|&a, &b| molecule.seen(a).z.partial_cmp(&molecule.seen(b).z).unwrap_or(Ordering::Equal));
    for mass in far_to_near {
        let centre = point(molecule, view, mass);
        pen.ball(centre, radius(molecule, view, mass), 1.0);
        pen.text(NAMES[mass], centre + 1.0, Align::Centre, Ink::Card);
    }

    for (place, strain) in labels {
        let sign = if strain > 0.0 { "+" } else { "" };
        let label = format!("{sign}{}", format::amount(100.0 * strain, 0, "%"));
        pen.rounded(Rect { corner: place - vec2(21.0, 9.5), size: vec2(42.0, 19.0) }, 9.5, Ink::Card);
        pen.text(&label, place, Align::Centre, ink_of(strain));
    }
}

/// A spring's label goes outside the shape. If the spring crosses the shape, it goes toward one end.
fn label_place(view: View, [from, to]: [Vec2; 2]) -> Vec2 {
    let middle = view.point(Vec2::ZERO);
    let outward = from.midpoint(to) - middle;
    if outward.length() > 0.2 * view.scale {
        middle + outward + outward.normalize() * vec2(40.0, 26.0)
    } else {
        from.lerp(to, 0.72)
    }
}

/// The force between one pair against their distance, by both laws.
pub fn laws(pen: &Pen, rect: Rect, molecule: &Molecule, spring: usize) {
    let room = pane(pen, rect, &format!("Force in {}", PAIRS[spring]), Ink::Quiet);
    let plot = Plot::new(room.inset(34.0, 0.0, 0.0, 0.0), vec2(0.0, -20.0), vec2(2.0, 20.0));
    for (metres, label) in [(0.0, "0"), (1.0, "1 m apart"), (2.0, "2")] {
        plot.mark(pen, metres, label);
    }
    plot.level(pen, 0.0);
    for (newtons, label) in [(12.0, "pull"), (-12.0, "push")] {
        pen.text(label, plot.at(0.0, newtons) - vec2(5.0, 0.0), Align::Right, Ink::Quiet);
    }

    let tie = &molecule.bodies.ties[spring];
    let length = molecule.bodies.length(tie);
    let laws = [(Law::Spring, "spring", Ink::Force, 62.0), (GRAVITY, "gravity", Ink::NetText, 10.0)];
    for (law, name, ink, from_right) in laws {
        let is_in_force = law == molecule.bodies.law;
        let header = if law == Law::Spring { "Spring’s pull (N)" } else { "Gravity’s pull (N)" };
        let values = plot.sample(0.0, &|metres| law.pull(tie, metres.into()) as f32);
        let curve = plot.points(pen, ["Distance (m)", header], &values);
        if is_in_force {
            pen.line(&curve, 2.5, ink);
        } else {
            pen.line(&curve, 1.2, ink.faded(0.6));
        }
        pen.text(name, rect.at(1.0, 0.0) + vec2(-from_right, 13.0), Align::Right, ink);
        if is_in_force {
            pen.disc(plot.at(length as f32, law.pull(tie, length) as f32), 4.5, ink);
        }
    }
}
