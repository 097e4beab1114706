//! The pages whose code is compiled as tests.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("embedding.md"))]
#![cfg_attr(doctest, doc = include_str!("terminals.md"))]
#![cfg_attr(doctest, doc = include_str!("charts.md"))]
#![cfg_attr(doctest, doc = include_str!("globe.md"))]
#![cfg_attr(doctest, doc = include_str!("tutorial.md"))]
#![cfg_attr(doctest, doc = include_str!("troubleshooting.md"))]
