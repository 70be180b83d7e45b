//! `sproing solid`, and what the other subcommands make of its patches.

mod support;

use sproing_test_audio::{Take, cents};
use support::Shell;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("strip.obj", include_bytes!("../../../tests/samples/cases/flat-strip.obj"));
    shell.write("undercut.obj", include_bytes!("../../../tests/samples/cases/undercut-bar.obj"));
    shell.write("square.obj", SQUARE);
    shell
}

/// Makes a solid into `out.json`, and lists the frequencies of that.
fn modes(shell: &Shell, arguments: &str) -> Vec<f64> {
    shell.run(&format!("solid {arguments} -o out.json"));
    let modes: Vec<serde_json::Value> = serde_json::from_str(&shell.run("modes out.json --json")).unwrap();
    modes.iter().map(|mode| mode["hz"].as_f64().unwrap()).collect()
}

fn heard_hz(shell: &Shell, options: &str) -> f64 {
    shell.run(&format!("render out.json {options} -o out.wav"));
    Take::channel(&shell.wav("out.wav").samples, 0, 2, 48_000.0).partials(30.0)[0].hz
}

/// Beam theory gives 389.1 and 1,072.7 Hz.
#[test]
fn a_steel_strip_has_its_true_pitch_by_every_subcommand_and_plays_in_tune() {
    let shell = shell();
    let found = modes(&shell, "strip.obj --material steel --size 0.2");
    assert!(cents(found[0], 389.1).abs() < 5.0 && cents(found[1], 1072.7).abs() < 5.0, "{found:?}");
    assert!(shell.run("check out.json").contains("389."));
    assert!(cents(heard_hz(&shell, "--seconds 0.5"), 389.1).abs() < 5.0);
    assert!(cents(heard_hz(&shell, "--note 69 --seconds 0.5"), 440.0).abs() < 1.0);
    assert!(
        cents(modes(&shell, "strip.obj --material steel --size 0.2 --resolution 8")[0], 389.1).abs() < 5.0
    );
}

/// CalculiX gives these, with 5,786 quadratic tetrahedra.
#[test]
fn an_undercut_bar_agrees_with_calculix() {
    let found = modes(&shell(), "undercut.obj --material wood --size 0.4");
    for (found, expected) in found.iter().zip([101.3, 420.5, 474.7, 685.0, 1393.1, 1982.5]) {
        assert!((found / expected - 1.0).abs() < 0.01, "{found} is not {expected} Hz");
    }
}

#[test]
fn a_built_in_object_has_its_own_size_and_material() {
    let said = shell().run("solid tuning-fork -o out.json");
    assert!(said.contains("0.123 m of steel, 440."), "{said}");
}

#[test]
fn the_ends_of_the_range_of_sizes_work() {
    let shell = shell();
    for arguments in ["cube --size 100", "bell --size 0.01 --resolution 4"] {
        shell.run(&format!("solid {arguments} -o out.json"));
        assert!(cents(heard_hz(&shell, "--note 69 --seconds 0.5"), 440.0).abs() < 5.0, "{arguments}");
    }
}

/// A free square plate with a Poisson's ratio of 0.3 has an angular frequency of 13.468 c t / (L² √10.92).
#[test]
fn an_open_surface_gets_the_wall_that_is_asked_for() {
    let shell = shell();
    let expected = 13.468 * 5047.5 * 0.002 / (0.04 * 10.92_f64.sqrt()) / std::f64::consts::TAU;
    assert!(
        (modes(&shell, "square.obj --material steel --size 0.2 --wall 0.002")[0] / expected - 1.0).abs()
            < 0.01
    );
    for (arguments, cause) in [
        ("square.obj --wall 0.002", "--wall needs --size"),
        ("square.obj --size 0.2 --wall 1", "between 0.0002 and 0.04 metres"),
        ("square.obj --wall 0", "encloses no volume"),
        ("mug --wall 0.002", "mug is built in"),
        ("teapot", "the objects are bar, plate"),
    ] {
        let output = shell.command(&format!("solid {arguments} -o refused.json")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{arguments}: {said}");
    }
}
