//! Pictures of what a string is stretched over. They are only pictures: the simulated body is a flat net of springs.

use glam::{Vec2, vec2};

use super::string::Span;
use crate::diagram::{Ink, Pen, Rect};

/// The share of the scene's width that a body takes up behind the bridge.
pub const MARGIN: f32 = 0.17;

#[derive(Clone, Copy, PartialEq)]
pub enum Woodwork {
    Block,
    Guitar,
    Violin,
    Gourd,
    Harp,
}

/// Points round one side, from the tail to the neck. Each is a distance from the bridge and a half width, in string lengths.
const GUITAR: &[[f32; 2]] = &[
    [-0.19, 0.07],
    [-0.14, 0.21],
    [0.0, 0.245],
    [0.12, 0.2],
    [0.18, 0.135],
    [0.26, 0.175],
    [0.36, 0.18],
    [0.42, 0.1],
    [0.42, 0.02],
];
const VIOLIN: &[[f32; 2]] = &[
    [-0.2, 0.05],
    [-0.17, 0.15],
    [-0.08, 0.17],
    [-0.025, 0.125],
    [0.005, 0.145],
    [0.005, 0.145],
    [0.0, 0.09],
    [0.06, 0.075],
    [0.115, 0.085],
    [0.115, 0.13],
    [0.115, 0.13],
    [0.14, 0.11],
    [0.21, 0.14],
    [0.29, 0.11],
    [0.31, 0.02],
];
const GOURD: &[[f32; 2]] =
    &[[-0.17, 0.06], [-0.1, 0.17], [0.04, 0.19], [0.15, 0.11], [0.24, 0.045], [0.3, 0.035]];

impl Woodwork {
    /// `glow` goes from 0 to 1, as the body grows loud.
    pub fn draw(self, pen: &Pen, span: Span, scene: Rect, glow: f32) {
        // A low scene makes it smaller, and a little slimmer.
        let width = span.length.min((scene.size.y - 10.0) / 0.47);
        let size = vec2(span.length.min(1.3 * width), width);
        let at = |x: f32, y: f32| span.bridge + size * vec2(x, y);
        let nut = span.at(Vec2::X);
        let timber = |points: &[Vec2], width: f32| pen.line(points, width, Ink::Loss.faded(0.55));
        let side = match self {
            Self::Block => {
                let corner = at(-0.12, -0.13);
                let block = Rect { corner, size: (nut + size * vec2(0.0, 0.13) + vec2(20.0, 0.0)) - corner };
                pen.rounded(block, 6.0, Ink::Spring.faded(0.22));
                return span.draw_posts(pen);
            }
            Self::Harp => {
                timber(&[at(-0.12, -0.18), at(0.12, 0.18)], 0.05 * width);
                timber(
                    &[
                        nut + size * vec2(-0.05, -0.18),
                        nut + size * vec2(0.0, -0.07),
                        nut + size * vec2(0.0, 0.18),
                    ],
                    0.03 * width,
                );
                return;
            }
            Self::Guitar => GUITAR,
            Self::Violin => VIOLIN,
            Self::Gourd => GOURD,
        };
        let corners = side.iter().map(|&[x, y]| at(x, y)).chain(side.iter().rev().map(|&[x, y]| at(x, -y)));
        let mut outline = rounded(&rounded(&rounded(&corners.collect::<Vec<_>>())));
        outline.push(outline[0]);
        pen.line(&outline, 4.0 + 14.0 * glow, Ink::Wave.faded(0.45 * glow));
        let neck = Rect { corner: at(0.2, -0.028), size: nut + vec2(22.0, 0.028 * width) - at(0.2, -0.028) };
        pen.rounded(neck, 4.0, Ink::Loss.faded(0.3));
        pen.shape(&outline, Ink::Card);
        pen.shape(&outline, Ink::Loss.faded(0.3));
        pen.line(&outline, 2.0, Ink::Loss);

        if self == Self::Guitar {
            pen.disc(at(0.22, 0.0), 0.055 * width, Ink::Loss.faded(0.55));
            pen.ring(at(0.22, 0.0), 0.068 * width, 1.5, Ink::Loss);
        }
        for way in [-1.0, 1.0].into_iter().filter(|_| self == Self::Violin) {
            let hole = [[-0.045, 0.085], [-0.04, 0.065], [0.0, 0.056], [0.04, 0.052], [0.05, 0.035]]
                .map(|[x, y]| at(x, way * y));
            pen.line(&hole, (0.008 * width).max(2.0), Ink::Loss);
        }
        for end in [span.bridge, nut] {
            pen.line(&[end - size * vec2(0.0, 0.034), end + size * vec2(0.0, 0.034)], 5.0, Ink::Loss);
        }
    }
}

/// Cuts each corner of a closed outline.
fn rounded(corners: &[Vec2]) -> Vec<Vec2> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]).collect()
}
