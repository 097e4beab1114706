//! What the rasterizer draws.

#[cfg(feature = "backend")]
mod backend;
mod clouds;
#[cfg(feature = "pixels")]
mod compositor;
mod detail;
mod light;
mod lines;
mod look;
mod materials;
#[cfg(feature = "pixels")]
mod pixels;
mod section;
mod surfaces;
mod transparency;
