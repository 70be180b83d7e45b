//! Numbers the *nodes* of a solid. Each is one function, shared by the pieces round a corner, an edge or a face.
//!
//! Where pieces have been split, there are functions of two sizes. A whole brick's function is kept if any unsplit piece
//! shares it, and then reaches into the split ones too. A half brick's function is kept if it stays within split pieces.
//! So the solid holds together where the sizes meet, and no function is a blend of the others.

use std::collections::{BTreeMap, BTreeSet};

use disjoint::DisjointSet;
use faer::Mat;

use crate::basis::{Function, is_bulge, over_half};
use crate::grid::{Block, Place};
use crate::pieces::Pieces;

/// The corners, edges, faces and inside of a block.
const FEATURES: usize = 27;

/// The nodes that move one piece.
pub struct Links {
    /// Its number among the [`Pieces`].
    pub piece: usize,
    pub nodes: Vec<usize>,
    /// For each of the piece's own functions, its node, if it was kept.
    pub own_nodes: Vec<Option<usize>>,
    /// How much of each of the piece's own functions is in each node. `None` means that its functions are the nodes.
    pub blends: Option<Mat<f64>>,
}

/// Returns the links of each piece that rings, with those of whole bricks first, and how many nodes there are.
pub fn number_nodes(pieces: &Pieces, functions: &[Function]) -> (Vec<Links>, usize) {
    let (shared, bordering) = share_features(pieces);
    let key = |piece: usize, function: &Function| {
        let feature = feature_number(function.map(|factor| if is_bulge(factor) { 1 } else { 2 * factor }));
        let bulges = function.map(|factor| if is_bulge(factor) { factor } else { 0 });
        (shared.root_of(piece * FEATURES + feature), bulges)
    };

    let mut numbers = BTreeMap::new();
    let mut all = Vec::new();
    for (index, piece) in pieces.ringing() {
        let mut nodes = Vec::new();
        let mut blends: Vec<Vec<f64>> = Vec::new();
        for (own, function) in functions.iter().enumerate() {
            if !bordering.contains(&key(index, function).0) {
                let next = numbers.len();
                nodes.push(*numbers.entry(key(index, function)).or_insert(next));
                blends.push((0..functions.len()).map(|other| f64::from(other == own)).collect());
            }
            if let Some(&node) = piece.parent.and_then(|parent| numbers.get(&key(parent, function))) {
                let halves =
                    [0, 1, 2].map(|axis| over_half(function[axis], piece.block.corner[axis] % 2 == 1));
                nodes.push(node);
                blends.push(
                    functions.iter().map(|&[x, y, z]| halves[0][x] * halves[1][y] * halves[2][z]).collect(),
                );
            }
        }
        let blends = piece
            .parent
            .map(|_| Mat::from_fn(functions.len(), nodes.len(), |row, column| blends[column][row]));
        let own_nodes =
            functions.iter().map(|function| numbers.get(&key(index, function)).copied()).collect();
        all.push(Links { piece: index, nodes, own_nodes, blends });
    }
    (all, numbers.len())
}

/// A feature's number, from its place in the block in half sides.
fn feature_number([x, y, z]: Place) -> usize {
    (x * 3 + y) * 3 + z
}

/// Makes one of the features that touching pieces of one size have in common. Also returns the features of half bricks
/// that border on an unsplit piece.
fn share_features(pieces: &Pieces) -> (DisjointSet, BTreeSet<usize>) {
    let mut shared = DisjointSet::with_len(pieces.all.len() * FEATURES);
    let mut bordering = Vec::new();
    for &[earlier, later] in &pieces.voxels.joints {
        let [first, second] = [&pieces.all[earlier], &pieces.all[later]];
        for feature in 0..FEATURES {
            let Some(in_first) =
                place_in(first.block, second.block, [feature / 9, feature / 3 % 3, feature % 3])
            else {
                continue;
            };
            if first.block.span == second.block.span {
                shared.join(later * FEATURES + feature, earlier * FEATURES + feature_number(in_first));
            } else if first.part.is_some() {
                bordering.push(later * FEATURES + feature);
            }
        }
    }
    let bordering = bordering.into_iter().map(|feature| shared.root_of(feature)).collect();
    (shared, bordering)
}

/// Where a feature of one block lies on a `neighbour`, if it does. Both places are in half sides.
fn place_in(neighbour: Block, block: Block, place: Place) -> Option<Place> {
    let quarters = [0, 1, 2].map(|axis| {
        (2 * block.corner[axis] + place[axis] * block.span).wrapping_sub(2 * neighbour.corner[axis])
    });
    quarters
        .iter()
        .all(|&quarters| quarters <= 2 * neighbour.span)
        .then(|| quarters.map(|it| it / neighbour.span))
}
