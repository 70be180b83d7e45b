use sproing_core::Command;
use sproing_core::host::{Cue, Message, Rack, Snapshot};
use sproing_jobs::{Job, Reply, Staged, Worker};

use super::model::{Listener, ROOM, blow, things};

const RATE: f64 = 48_000.0;

fn staged() -> Staged {
    let reply = Reply::decode(&Worker::default().answer(&Job::Stage(things()).encode()));
    let Some(Reply::Staged(staged)) = reply else { panic!("the room was not made") };
    *staged
}

fn snapshot(rack: &mut Rack) -> Snapshot {
    let mut bytes = vec![0; Snapshot::most_bytes(0, 1)];
    rack.snapshot(0, &mut bytes);
    Snapshot::decode(&bytes).unwrap()
}

/// Work is counted as springs stepped in a second. `./dev bench-browser things` times it.
#[test]
fn level_of_detail_saves_three_quarters_of_the_work_wherever_the_listener_stands() {
    let staged = staged();
    let mut rack = Rack::new(RATE);
    let mut work = |setting: Command| {
        rack.receive(&Message::Device { slot: 0, blueprint: staged.stage.clone() }.encode());
        for command in [setting].into_iter().chain((0..12).map(|object| blow(object, 1.0))) {
            rack.receive(&Message::Command { slot: 0, command }.encode());
        }
        let objects = snapshot(&mut rack).objects;
        assert!(objects.iter().all(|object| object.loudness > 0.0));
        rack = Rack::new(RATE);
        objects
            .iter()
            .zip(&staged.sketches)
            .map(|(it, sketch)| it.hz * sketch.levels[it.level].springs.len() as f32)
            .sum::<f32>()
    };
    let without = work(Command::Scene(Cue::Detail(false)));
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
    let staged = staged();
    let mut rack = Rack::new(RATE);
    rack.receive(&Message::Device { slot: 0, blueprint: staged.stage }.encode());
    // The listener stands before the sixth object, and far from the fourth.
    for command in
        [Listener::default().command(), Command::Scene(Cue::Detail(false)), blow(5, 1.0), blow(3, 1.0)]
    {
        rack.receive(&Message::Command { slot: 0, command }.encode());
    }
    let states = [0.5, 0.95, 0.95].map(|load| {
        (0..4).for_each(|_| rack.report_load(load));
        rack.render(&mut [0.0; 9600]);
        let snapshot = snapshot(&mut rack);
        (snapshot.is_coarsened, snapshot.objects[5].level, snapshot.objects[3].level)
    });
    assert_eq!(states, [(false, 0, 0), (true, 0, 2), (true, 1, 2)]);
}
