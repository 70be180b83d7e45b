//! The engine through its public interface. Expected values come from theory.

mod air;
mod bead_patches;
mod bodies;
mod bowing;
mod builders;
mod clavichord;
mod clicks;
mod compiling;
mod exciters;
mod instruments;
mod load;
mod modal_bank;
mod modes;
mod presets;
mod random;
mod remarks;
mod rig;
mod ringing;
mod routes;
mod safety;
mod scenes;
mod solids;
mod sources;
mod timbre;
mod tuning;
mod voices;
