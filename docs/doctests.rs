//! The pages whose code is compiled as tests.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("embedding.md"))]
#![cfg_attr(doctest, doc = include_str!("terminals.md"))]
#![cfg_attr(doctest, doc = include_str!("charts.md"))]
