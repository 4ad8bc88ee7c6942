//! `hexgames-bindgen MODULE FOLDER NAME` writes a WebAssembly module and its JavaScript into a folder.
//!
//! wasm-bindgen's own command must be of exactly the library's version. This one always is.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args_os().skip(1);
    let given = args.next().zip(args.next()).zip(args.next());
    let ((module, folder), name) = given.ok_or("expected a module, a folder and a name")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(&name.to_string_lossy()).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
