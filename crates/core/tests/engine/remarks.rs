use sproing_core::{Mass, Mic, Patch, Spring, analysis, compile};

use crate::rig::{ACROSS, Rig, chain, mallet, one_mass};

fn loose(patch: &mut Patch) {
    patch.masses.push(Mass::free("loose", [0.0, 1.0, 0.0], 0.001));
}

#[test]
fn a_patch_that_cannot_sound_says_why_and_is_indeed_silent() {
    type Case = (fn(&mut Patch), &'static str);
    let cases: [Case; 9] = [
        (|patch| patch.mics.clear(), "No microphone"),
        (|patch| patch.mics[0].gain = 0.0, "gain is zero"),
        (|patch| patch.mics[0].mass = "wall".into(), "listens to an anchor"),
        (|patch| patch.mics[0].position = [1.0, 1.0, 0.0], "The microphone is at right angles to the motion"),
        (|patch| patch.exciters.clear(), "No exciter"),
        (|patch| mallet(patch).impulse = Some(0.0), "strength is zero"),
        (|patch| mallet(patch).direction = [0.0, 1.0, 0.0], "Nothing pushes back"),
        (
            |patch| {
                loose(patch);
                mallet(patch).mass = "loose".into();
            },
            "Nothing holds this together",
        ),
        (
            |patch| {
                loose(patch);
                patch.springs.push(Spring::new("wall", "loose", 100.0));
                patch.mics[0] = Mic::new("loose", [0.0, 2.0, 0.0]);
            },
            "No springs carry the motion",
        ),
    ];
    for (spoil, words) in cases {
        let mut patch = one_mass();
        spoil(&mut patch);
        let remark = analysis::examine(&patch).unwrap().1.unwrap();
        assert!(remark.is_silent && remark.words.contains(words), "{remark:?} for {words}");
        assert_eq!(Rig::new(&patch).note(60, 1.0).run(0.1).left().peak(), 0.0, "{words}");
    }
    assert_eq!(analysis::examine(&one_mass()).unwrap().1, None);
}

#[test]
fn one_that_will_surprise_its_builder_gets_a_warning() {
    let mut patch = one_mass();
    patch.masses[0] = Mass::free("wall", [0.0; 3], 0.001);
    let words =
        |patch: &Patch| analysis::examine(patch).unwrap().1.filter(|remark| !remark.is_silent).unwrap().words;
    assert!(words(&patch).contains("drifts away"));
    patch.gravity = Some([0.0, -9.81, 0.0]);
    assert_eq!(
        compile(&patch).unwrap_err().to_string(),
        "masses[0]: no anchor holds \"wall\" up against gravity"
    );
    let mut patch = one_mass();
    patch.natural_speed = true;
    patch.springs[0].stiffness = 1.0;
    assert!(words(&patch).contains("too slowly to hear"));
}

#[test]
fn one_absurdly_stiff_spring_is_named() {
    // Too fast at its own speed, and then too fast at the lowest note.
    for (others, stiff) in [(4000.0, 1e12), (4.0, 1e10)] {
        let mut patch = chain(&[0.001; 6], others, 0.5, ACROSS);
        patch.springs[3] = Spring::new("3", "4", stiff);
        for mass in &mut patch.masses {
            mass.position[2] = 0.0;
        }
        patch.springs[3].rest_length = Some(1.0 - 0.5 * others / stiff);
        let error = compile(&patch).unwrap_err();
        assert_eq!((error.part(), error.field()), (Some(("springs", 3)), Some("stiffness")), "{error}");
        assert!(error.to_string().contains("from \"3\" to \"4\" is too stiff"), "{error}");
    }
}
