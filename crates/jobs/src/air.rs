//! Runs the box of particles, and says where to draw each one.
//!
//! Sound moves air far too little to see, so a picture enlarges every particle's way from its home. The page calls
//! this directly, since it wants an answer in every frame.

use glam::Vec2;
use sproing_core::sim::air::{Air, AirSettings, Piston, SPEED, STEP, STRENGTH};

/// Motion is enlarged until the most squeezed air is drawn squeezed by this share, or until jitter is drawn this far.
const DRAWN_SQUEEZE: f32 = 0.4;
const DRAWN_JITTER: f32 = 0.2;
/// The greatest speed is remembered with this factor for each picture, so that the enlargement changes slowly.
const FORGETTING: f32 = 0.998;
/// The squeeze in a wave, for each unit of the particles' speed.
const SQUEEZE_PER_SPEED: f32 = 2.6;
/// In warm air, a squeeze is measured against at least this share of the greatest speed. Otherwise heat alone would
/// colour every particle.
const WARM_SHARE: f32 = 0.25;

/// A box of air, and how it has lately been drawn.
pub struct AirBox {
    air: Air,
    is_warm: bool,
    /// The greatest speed of late.
    fastest: f32,
}

/// The box at one moment, with its motion enlarged.
#[derive(Default)]
pub struct AirPicture {
    /// One for each particle.
    pub dots: Vec<Dot>,
    /// How many times larger than life the motion is drawn.
    pub magnify: f32,
    /// The greatest speed, against the wall's.
    pub liveliness: f32,
    /// How far the left and the right wall are drawn from their usual places.
    pub shifts: [f32; 2],
    /// Where the marked particle is drawn.
    pub marked: Vec2,
    /// Where that particle lies in still air.
    pub marked_home: Vec2,
}

/// One particle of an [`AirPicture`].
#[derive(Clone, Copy)]
pub struct Dot {
    /// Where to draw it.
    pub position: Vec2,
    /// From about -1 to 1.
    pub squeeze: f32,
}

impl AirBox {
    /// A box whose walls are still.
    pub fn new(settings: AirSettings) -> Self {
        Self { air: Air::new(settings), is_warm: settings.temperature > 0.0, fastest: 0.0 }
    }

    /// The simulation, to measure.
    pub fn air(&self) -> &Air {
        &self.air
    }

    /// See [`Air::set`].
    pub fn set(&mut self, settings: AirSettings) {
        self.air.set(settings);
        self.is_warm = settings.temperature > 0.0;
    }

    /// See [`Air::start`].
    pub fn start(&mut self, piston: Piston) {
        self.air.start(piston);
        self.fastest = 0.0;
    }

    /// Takes a step, and returns what each microphone then hears, against the wall's greatest speed.
    pub fn step(&mut self) -> [f32; 2] {
        self.air.step().map(|speed| speed / STRENGTH)
    }

    /// A picture of the moment that is this share of a step after the last one.
    pub fn picture(&mut self, ahead: f32) -> AirPicture {
        let particles = self.air.particles();
        let count = particles.len() as f32;
        let mut fastest = 0.0_f32;
        let mut total_jitter = 0.0;
        let mut total_squeeze = 0.0;
        for &(_, [position, velocity, home], squeeze) in &particles {
            fastest = fastest.max(velocity.x.abs());
            total_jitter += (position.y - home.y).abs();
            total_squeeze += squeeze;
        }
        self.fastest = fastest.max(FORGETTING * self.fastest).max(STRENGTH);

        // In warm air the fastest particles are hot, not loud, and all are squeezed more than when they lie still.
        let sound_speed = if self.is_warm { STRENGTH } else { self.fastest };
        let usual_squeeze = if self.is_warm { total_squeeze / count } else { 0.0 };
        let full_speed = if self.is_warm { STRENGTH.max(WARM_SHARE * fastest) } else { self.fastest };
        let magnify = (DRAWN_SQUEEZE * SPEED / sound_speed).min(DRAWN_JITTER * count / total_jitter).max(1.0);

        let mut picture = AirPicture {
            dots: Vec::with_capacity(particles.len()),
            magnify,
            liveliness: fastest / STRENGTH,
            shifts: self.air.shifts().map(|shift| magnify * shift),
            ..AirPicture::default()
        };
        let marked = self.air.marked();
        for (id, [position, velocity, home], squeeze) in particles {
            let position = home + magnify * (position + velocity * (ahead * STEP) - home);
            picture.dots.push(Dot {
                position,
                squeeze: (squeeze - usual_squeeze) / (SQUEEZE_PER_SPEED * full_speed),
            });
            if id == marked {
                picture.marked = position;
                picture.marked_home = home;
            }
        }
        picture
    }
}
