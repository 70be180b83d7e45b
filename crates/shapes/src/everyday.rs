//! Things that ring, at their real sizes in millimetres, with y upwards.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

use crate::mesh::Mesh;
use crate::outline::{rounded, wall};
use crate::plain::{loft, revolve};

/// How many flat sides stand in for a circle.
const SECTORS: u32 = 64;

/// A steel fork for concert A. Its prongs were cut to that pitch, as a maker would file them.
pub fn tuning_fork() -> Mesh {
    const PRONG_LENGTH: f64 = 76.62;
    /// From the fork's middle to a prong's.
    const BEND_RADIUS: f64 = 6.5;
    const HALF_THICKNESS: f64 = 2.0;
    const HALF_DEPTH: f64 = 3.5;

    let bend = (0..=16).map(|step| DVec2::from_angle(PI + PI * f64::from(step) / 16.0));
    let mut path = vec![(dvec2(-BEND_RADIUS, PRONG_LENGTH), DVec2::NEG_X)];
    path.extend(bend.map(|outwards| (BEND_RADIUS * outwards, outwards)));
    path.push((dvec2(BEND_RADIUS, PRONG_LENGTH), DVec2::X));
    let section = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]];
    let prongs = sweep(&path, &section.map(|[out, deep]| dvec2(out * HALF_THICKNESS, deep * HALF_DEPTH)));

    let ball = [[0.0, -46.0], [2.2, -45.3], [3.4, -43.6], [3.6, -42.0], [3.1, -40.3], [2.2, -39.0]];
    let shaft = [[2.2, -14.0], [3.0, -10.0], [3.0, -7.0], [0.0, -7.0]];
    prongs.join(&revolve(&[&ball[..], &shaft].concat(), 24))
}

/// A tulip of thin glass, on a stem.
pub fn wine_glass() -> Mesh {
    let bowl = wall(&[
        [0.0, 70.0, 6.0],
        [11.0, 70.5, 4.4],
        [31.0, 81.0, 2.3],
        [44.0, 101.0, 1.5],
        [45.0, 126.0, 1.25],
        [41.0, 153.0, 1.2],
        [37.0, 174.4, 1.2],
    ]);
    let foot = rounded(&[
        [36.0, 0.0],
        [36.6, 2.2],
        [21.0, 3.8],
        [7.0, 7.0],
        [4.6, 17.0],
        [4.4, 52.0],
        [5.8, 64.0],
        [13.0, 70.5],
    ]);
    let stem = [&[[0.0, 0.0]][..], &foot, &[[0.0, 70.0]]].concat();
    revolve(&bowl, SECTORS).join(&revolve(&stem, SECTORS))
}

/// A straight mug with a handle.
pub fn mug() -> Mesh {
    const WALL_RADIUS: f64 = 39.0;
    let cup = wall(&[
        [0.0, 2.5, 5.0],
        [26.0, 2.5, 5.0],
        [WALL_RADIUS, 2.5, 5.0],
        [WALL_RADIUS, 16.0, 4.4],
        [WALL_RADIUS, 50.0, 4.0],
        [WALL_RADIUS, 93.0, 4.0],
    ]);
    let on_ear = |step: u8| {
        let turn = DVec2::from_angle(PI * (f64::from(step) / 20.0 - 0.5));
        let radii = dvec2(31.0, 27.0);
        (dvec2(WALL_RADIUS - 0.8, 50.0) + radii * turn, (turn / radii).normalize())
    };
    let on_oval = |step: u8| dvec2(4.0, 6.5) * DVec2::from_angle(-TAU * f64::from(step) / 16.0);
    let handle = sweep(&(0..=20).map(on_ear).collect::<Vec<_>>(), &(0..16).map(on_oval).collect::<Vec<_>>());
    revolve(&cup, SECTORS).join(&handle)
}

/// The casting of a ringer's bell, with the tang that its strap is fixed to.
pub fn handbell() -> Mesh {
    let casting = wall(&[
        [0.0, 80.0, 5.0],
        [16.0, 80.0, 4.4],
        [29.0, 74.0, 3.2],
        [32.0, 52.0, 2.6],
        [36.0, 28.0, 2.6],
        [44.0, 11.0, 2.8],
        [54.0, 1.2, 2.6],
    ]);
    let tang = rounded(&[
        [0.0, 80.0],
        [11.0, 80.0],
        [10.0, 85.0],
        [5.0, 87.0],
        [5.0, 95.0],
        [8.0, 101.0],
        [0.0, 104.0],
    ]);
    revolve(&casting, SECTORS).join(&revolve(&tang, 32))
}

/// A bell with a thin waist and a thick lip, where the clapper strikes. It is shaped, as a founder would,
/// to bring its partials near 1 : 2 : 2.4 : 3 : 4.
pub fn church_bell() -> Mesh {
    let inside = [
        [0.0, 684.0],
        [110.0, 680.0],
        [212.0, 654.0],
        [222.0, 440.0],
        [236.0, 290.0],
        [268.0, 160.0],
        [313.0, 78.0],
        [345.0, 22.0],
        [400.0, 0.0],
    ];
    let outside = [
        [400.0, 0.0],
        [396.0, 34.0],
        [346.0, 110.0],
        [304.0, 190.0],
        [250.5, 300.0],
        [235.5, 440.0],
        [230.5, 674.0],
        [150.0, 716.0],
        [64.0, 724.0],
    ];
    let crown = rounded(&[[64.0, 724.0], [52.0, 732.0], [52.0, 764.0], [76.0, 788.0], [0.0, 798.0]]);
    revolve(&[rounded(&inside), rounded(&outside)[1..].to_vec(), crown[1..].to_vec()].concat(), SECTORS)
}

/// A small splash cymbal: a shallow dome, with a cup in the middle.
pub fn cymbal() -> Mesh {
    let middle = [
        [0.0, 26.0, 1.5],
        [14.0, 26.0, 1.5],
        [28.0, 19.0, 1.4],
        [34.0, 11.0, 1.3],
        [44.0, 9.6, 1.2],
        [78.0, 5.6, 1.1],
        [110.0, 0.0, 0.9],
    ];
    revolve(&wall(&middle), SECTORS)
}

/// A wooden bar for middle C. The arch under it brings its bending modes to 1 : 4 : 10.
pub fn marimba_bar() -> Mesh {
    const HALF_LENGTH: f64 = 133.0;
    const HALF_WIDTH: f64 = 26.0;
    const THICKNESS: f64 = 22.0;
    const HALF_ARCH: f64 = 83.0;
    const ARCH_HEIGHT: f64 = 14.9;

    let arch = (-16..=16).map(|step| f64::from(step) / 16.0);
    let mut underside = vec![(-HALF_LENGTH, 0.0)];
    underside.extend(arch.map(|share| (share * HALF_ARCH, ARCH_HEIGHT * (1.0 - share.abs().powi(3)))));
    underside.push((HALF_LENGTH, 0.0));
    let section = |&(x, bottom): &(f64, f64)| {
        vec![
            [x, bottom, -HALF_WIDTH],
            [x, THICKNESS, -HALF_WIDTH],
            [x, THICKNESS, HALF_WIDTH],
            [x, bottom, HALF_WIDTH],
        ]
    };
    loft(&underside.iter().map(section).collect::<Vec<_>>())
}

/// Carries a section along a path in the plane of x and y. The path gives each place with the way outwards from it, and
/// the section is measured along that and along z.
fn sweep(path: &[(DVec2, DVec2)], section: &[DVec2]) -> Mesh {
    let section_at = |&(place, outwards): &(DVec2, DVec2)| {
        section.iter().map(|point| (place + outwards * point.x).extend(point.y).into()).collect()
    };
    loft(&path.iter().map(section_at).collect::<Vec<_>>())
}
