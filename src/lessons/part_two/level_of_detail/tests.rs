use sproing_core::source::{SceneCommand, SceneSnapshot};
use sproing_core::{Command, Engine};
use sproing_jobs::scenes::{BuiltScene, SceneBuilder};
use sproing_test_audio::{Take, cents};

use super::model::{Listener, ROOM, blow, place, solid_specs};

const RATE: f64 = 48_000.0;

fn room() -> BuiltScene {
    SceneBuilder::default().build(&solid_specs()).unwrap()
}

fn snapshot(engine: &mut Engine) -> SceneSnapshot {
    let mut snapshot = engine.blank_snapshot();
    engine.snapshot(&mut snapshot);
    snapshot.scene
}

/// Work is counted as springs stepped in a second. `./dev bench-browser things` times it.
#[test]
fn level_of_detail_saves_three_quarters_of_the_work_wherever_the_listener_stands() {
    let built = room();
    let work = |setting: Command| {
        let mut engine = Engine::from_blueprint(&built.blueprint, RATE);
        for command in [setting].into_iter().chain((0..12).map(|object| blow(object, 1.0))) {
            engine.apply(command);
        }
        let objects = snapshot(&mut engine).objects;
        assert!(objects.iter().all(|object| object.loudness > 0.0));
        objects
            .iter()
            .zip(&built.lattices)
            .map(|(it, lattices)| it.hz * lattices[it.level].springs.len() as f32)
            .sum::<f32>()
    };
    let without = work(Command::Scene(SceneCommand::Detail(false)));
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..100 {
        let position = ROOM * glam::vec2(random.f32(), random.f32());
        let facing = glam::Vec2::from_angle(6.3 * random.f32());
        assert!(
            without / work(Listener { position, facing }.command()) > 4.0,
            "at {position} facing {facing}"
        );
    }
}

#[test]
fn an_overloaded_room_says_so_and_first_takes_level_of_detail_back() {
    let built = room();
    let mut engine = Engine::from_blueprint(&built.blueprint, RATE);
    // The listener stands before the sixth object, and far from the fourth.
    for command in [
        Listener::default().command(),
        Command::Scene(SceneCommand::Detail(false)),
        blow(5, 1.0),
        blow(3, 1.0),
    ] {
        engine.apply(command);
    }
    let states = [0.5, 0.95, 0.95].map(|load| {
        for _ in 0..4 {
            engine.report_load(load);
        }
        engine.render(&mut [0.0; 9600]);
        let snapshot = snapshot(&mut engine);
        (snapshot.is_coarsened, snapshot.objects[5].level, snapshot.objects[3].level)
    });
    assert_eq!(states, [(false, 0, 0), (true, 0, 2), (true, 1, 2)]);
}

#[test]
fn each_object_has_one_loudest_partial_near_and_far() {
    let built = room();
    for object in 0..12 {
        let [near, middle, far] = [1.0, 4.0, 10.0].map(|metres| {
            let mut engine = Engine::from_blueprint(&built.blueprint, RATE);
            let listener =
                Listener { position: place(object) - glam::vec2(metres, 0.0), facing: glam::Vec2::X };
            engine.apply(listener.command());
            engine.apply(blow(object, 0.5));
            let mut samples = vec![0.0; RATE as usize];
            engine.render(&mut samples);
            Take::channel(&samples, 0, 2, RATE).partials(0.01)[0].hz
        });
        assert!(
            [middle, far].iter().all(|&hz| cents(hz, near).abs() < 10.0),
            "{object}: {near}, {middle}, {far} Hz"
        );
    }
}
