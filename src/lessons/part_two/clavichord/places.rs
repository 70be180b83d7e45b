//! Shares the stage between the three pictures of the clavichord.

use glam::vec2;

use crate::diagram::{Layer, Layers, Rect};

/// `None` for a picture that is not shown.
#[derive(Default)]
pub struct Places {
    pub whole: Option<Rect>,
    pub cutaway: Option<Rect>,
    pub maps: Option<Rect>,
}

impl Places {
    pub fn of(stage: Rect, layers: Layers) -> Self {
        let side_view =
            |rect: Rect| Some(rect.fitting(vec2(rect.size.x, rect.size.y.min(0.55 * rect.size.x))));
        match [Layer::Cutaway, Layer::Graph].map(|layer| layers.has(layer)) {
            [true, true] if stage.size.y < 190.0 && !stage.is_wide() => {
                Self { maps: Some(stage), ..Self::default() }
            }
            [true, true] if stage.size.x > 2.6 * stage.size.y => {
                let (left, right) = stage.beside(0.5);
                Self { whole: None, cutaway: side_view(left), maps: Some(right) }
            }
            [true, true] => {
                let (upper, lower) = stage.above(0.48 * stage.size.y);
                Self { whole: None, cutaway: side_view(upper), maps: Some(lower) }
            }
            [true, false] => Self { cutaway: side_view(stage), ..Self::default() },
            [false, true] => {
                let (upper, lower) = stage.above(0.27 * stage.size.x + 40.0);
                let has_room = upper.size.y > 130.0;
                Self {
                    whole: has_room.then_some(upper),
                    cutaway: None,
                    maps: Some(if has_room { lower } else { stage }),
                }
            }
            [false, false] => Self { whole: Some(stage), ..Self::default() },
        }
    }
}
