//! The host through its public interface.

mod performing;
mod rack;
