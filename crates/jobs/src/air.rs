//! Runs the box of particles for the page, and says where to draw each one.

use serde::{Deserialize, Serialize};
use sproing_core::host::air::{Air, Piston, SPEED, STEP, STRENGTH, Weather};

/// Motion is enlarged until the most squeezed air is drawn squeezed by this share, or until jitter is drawn this far.
const DRAWN_SQUEEZE: f32 = 0.4;
const DRAWN_JITTER: f32 = 0.2;

#[derive(Serialize, Deserialize)]
pub struct AirJob {
    pub weather: Weather,
    pub is_new: bool,
    pub start: Option<Piston>,
    pub steps: usize,
    /// If a picture is wanted: how far it is to be past the last step, as a share of one.
    pub picture: Option<f32>,
}

/// A picture follows it: for each particle, three `f32`s. They are where to draw it, and how squeezed it is, from
/// about -1 to 1.
#[derive(Default, Serialize, Deserialize)]
pub struct AirNews {
    /// At each step, against the wall's greatest speed.
    pub heard: Vec<[f32; 2]>,
    pub size: [f32; 2],
    pub delay: Option<f32>,
    pub noisiness: f32,
    /// The greatest speed, against the wall's.
    pub liveliness: f32,
    pub magnify: f32,
    /// As drawn: the shifts of the two ends, and the marked particle with its home.
    pub shifts: [f32; 2],
    pub marked: [[f32; 2]; 2],
}

#[derive(Default)]
pub struct Laboratory {
    air: Option<Air>,
    /// The greatest speed of late.
    fastest: f32,
}

impl Laboratory {
    pub fn run(&mut self, job: &AirJob, picture: &mut Vec<u8>) -> AirNews {
        if job.is_new || job.start.is_some() {
            self.fastest = 0.0;
        }
        self.air.take_if(|_| job.is_new);
        let air = self.air.get_or_insert_with(|| Air::new(job.weather));
        air.set(job.weather);
        job.start.into_iter().for_each(|piston| air.start(piston));
        let heard = (0..job.steps).map(|_| air.step().map(|speed| speed / STRENGTH)).collect();
        let mut news = AirNews {
            heard,
            size: air.size().into(),
            delay: air.delay(),
            noisiness: air.noisiness(),
            ..AirNews::default()
        };
        let Some(ahead) = job.picture else { return news };

        let particles = air.particles();
        let (mut count, mut fastest, mut jitter, mut squeezes) = (0.0, 0.0_f32, 0.0, 0.0);
        for &(_, [position, velocity, home], squeeze) in &particles {
            (count, fastest) = (count + 1.0, fastest.max(velocity.x.abs()));
            (jitter, squeezes) = (jitter + (position.y - home.y).abs(), squeezes + squeeze);
        }
        self.fastest = fastest.max(0.998 * self.fastest).max(STRENGTH);
        // Only the cold has a usual squeeze to measure from.
        let (usual, is_warm) = (squeezes / count, job.weather.temperature > 0.0);
        let by_sound = DRAWN_SQUEEZE * SPEED / if is_warm { STRENGTH } else { self.fastest };
        let magnify = by_sound.min(DRAWN_JITTER * count / jitter).max(1.0);
        let (scale, marked) =
            (if is_warm { STRENGTH.max(0.25 * fastest) } else { self.fastest }, air.marked());
        for (id, [position, velocity, home], squeeze) in particles {
            let [x, y] = (home + magnify * (position + velocity * (ahead * STEP) - home)).to_array();
            for part in [x, y, (squeeze - if is_warm { usual } else { 0.0 }) / (2.6 * scale)] {
                picture.extend_from_slice(&part.to_le_bytes());
            }
            if id == marked {
                news.marked = [[x, y], home.into()];
            }
        }
        AirNews {
            liveliness: fastest / STRENGTH,
            magnify,
            shifts: air.shifts().map(|shift| magnify * shift),
            ..news
        }
    }
}
