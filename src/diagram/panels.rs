//! Shares a stage between a scene and whichever of its panels the step shows, from a phone on its side to a projector.

use super::canvas::Rect;
use super::step::{Layer, Layers};

/// Lower than this, a panel has no room for its title, its graph and its axis.
const LEAST_HEIGHT: f32 = 72.0;
const MOST_HEIGHT_UNDER: f32 = 230.0;
/// A stage that is this many times as wide as it is high has no room under its scene.
const LOW_STAGE: f32 = 2.2;

pub struct Panels {
    pub scene: Rect,
    placed: Vec<(Layer, Rect)>,
}

impl Panels {
    /// For a wide scene. The panels stand in a row that takes this share of the height. Of three, the first goes by
    /// itself, over the others or beside the scene.
    pub fn under(stage: Rect, share: f32, layers: Layers, wanted: &[Layer]) -> Self {
        let shown = shown(layers, wanted);
        let count = shown.len();
        if count == 0 {
            return Self { scene: stage, placed: Vec::new() };
        }
        if stage.size.x > LOW_STAGE * stage.size.y {
            let (scene, row) = stage.beside(1.3 / (1.3 + count as f32));
            return Self::new(scene, shown, row.grid(count, 1));
        }
        let (upper, row) = stage.above((share * stage.size.y).clamp(LEAST_HEIGHT, MOST_HEIGHT_UNDER));
        if count < 3 {
            return Self::new(upper, shown, row.grid(count, 1));
        }
        let is_high = upper.size.y > 3.4 * LEAST_HEIGHT;
        let (scene, first) = if is_high { upper.above(LEAST_HEIGHT) } else { upper.beside(0.62) };
        Self::new(scene, shown, [vec![first], row.grid(count - 1, 1)].concat())
    }

    /// The scene takes this share of the width, and the panels stand beside it.
    pub fn beside(stage: Rect, share: f32, layers: Layers, wanted: &[Layer]) -> Self {
        let shown = shown(layers, wanted);
        let count = shown.len();
        if count == 0 {
            return Self { scene: stage, placed: Vec::new() };
        }
        let (scene, rest) = stage.beside(share);
        let can_stack = rest.size.y >= LEAST_HEIGHT * count as f32;
        Self::new(scene, shown, if can_stack { rest.grid(1, count) } else { rest.grid(count, 1) })
    }

    /// For a scene that is as high as it is wide. The panels go wherever they leave it larger.
    pub fn by_square(stage: Rect, layers: Layers, wanted: &[Layer]) -> Self {
        if stage.size.x > 1.3 * stage.size.y {
            Self::beside(stage, (stage.size.y / stage.size.x).max(0.5), layers, wanted)
        } else {
            Self::under(stage, 0.2, layers, wanted)
        }
    }

    fn new(scene: Rect, shown: Vec<Layer>, places: Vec<Rect>) -> Self {
        Self { scene, placed: shown.into_iter().zip(places).collect() }
    }

    /// Where a panel goes, if the step shows it.
    pub fn of(&self, layer: Layer) -> Option<Rect> {
        self.placed.iter().find(|(other, _)| *other == layer).map(|&(_, rect)| rect)
    }
}

fn shown(layers: Layers, wanted: &[Layer]) -> Vec<Layer> {
    wanted.iter().copied().filter(|&layer| layers.has(layer)).collect()
}
