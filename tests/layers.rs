//! Reads the imports of the source, and holds them to the layers of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The folders of `src`, lowest first.
const LAYERS: [&str; 6] = ["base", "games", "knowledge", "running", "jobs", "faces"];

/// What the lowest three layers do without, so that they could run in a browser.
const OUTSIDE_WORLD: [&str; 7] =
    ["std::fs", "std::thread", "std::env", "std::process", "std::net", "anyhow", "clap"];

/// One path that a file names, such as `crate::base::pgn::Tags`, with `super` resolved.
struct Use {
    /// The file's own module, such as `["base", "pgn", "cut"]`.
    module: Vec<String>,
    path: Vec<String>,
}

impl Use {
    /// The path inside this crate.
    fn target(&self) -> Option<&[String]> {
        self.path.strip_prefix(&["crate".to_owned()])
    }

    fn describe(&self) -> String {
        format!("{} uses {}", self.module.join("::"), self.path.join("::"))
    }
}

fn uses_in(module: &[&str], source: &str) -> Vec<Use> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String =
        code.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
    let starts = regex::Regex::new(r"(in |::|\w)?(crate|super|std|anyhow|clap)::").unwrap();
    let mut paths = Vec::new();
    for start in starts.captures_iter(&code).filter(|start| start.get(1).is_none()) {
        read_paths(&code[start.get(2).unwrap().start()..], Vec::new(), &mut paths);
    }
    let module: Vec<_> = module.iter().map(|name| name.to_string()).collect();
    let resolve = |mut path: Vec<String>| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        if ups > 0 {
            let parents = module[..module.len() - ups].iter().cloned();
            path.splice(..ups, ["crate".to_owned()].into_iter().chain(parents));
        }
        Use { module: module.clone(), path }
    };
    paths.into_iter().map(resolve).collect()
}

/// Reads a path that may branch, such as `a::{b, c::d}`, and returns the text after it.
fn read_paths<'a>(text: &'a str, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = read_paths(rest.trim_start(), path.clone(), paths);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    path.push(text[..end].to_owned());
    match text[end..].strip_prefix("::") {
        Some(rest) => read_paths(rest, path, paths),
        None => {
            paths.push(path);
            &text[end..]
        }
    }
}

/// Those of all source files but the tests, and but `lib.rs` and `main.rs`, which are above all.
fn all_uses() -> Vec<Use> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut uses = Vec::new();
    for file in walkdir::WalkDir::new(&root).min_depth(2) {
        let file = file.unwrap().into_path();
        let bare = file.strip_prefix(&root).unwrap().with_extension("");
        let mut module: Vec<_> = bare.iter().map(|name| name.to_str().unwrap()).collect();
        module.retain(|&name| name != "mod");
        if file.extension().is_some_and(|suffix| suffix == "rs") && !module.contains(&"tests") {
            let source = fs::read_to_string(&file).unwrap().replace('\r', "");
            uses.extend(uses_in(&module, &source));
        }
    }
    assert!(uses.len() > 1000, "the imports were not found");
    uses
}

fn layer(module: &[String]) -> usize {
    let found = LAYERS.iter().position(|layer| *layer == module[0]);
    found.unwrap_or_else(|| panic!("{} is in no layer", module.join("::")))
}

fn going_up(uses: &[Use]) -> Vec<String> {
    let goes_up = |it: &&Use| it.target().is_some_and(|target| layer(target) > layer(&it.module));
    uses.iter().filter(goes_up).map(Use::describe).collect()
}

/// The modules right inside `parent` that are part of a circle, or use one that is.
fn in_circles(uses: &[Use], parent: &[&str]) -> Vec<String> {
    let child = |path: &[String]| {
        let name = path.get(parent.len())?;
        (path[..parent.len()] == *parent).then(|| name.clone())
    };
    let mut needs: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for it in uses {
        if let Some((user, used)) = child(&it.module).zip(it.target().and_then(child))
            && user != used
        {
            needs.entry(user).or_default().insert(used);
        }
    }
    let is_free = |needs: &BTreeMap<_, BTreeSet<_>>, name: &String| {
        needs[name].iter().all(|used| !needs.contains_key(used))
    };
    while let Some(free) = needs.keys().find(|name| is_free(&needs, name)).cloned() {
        needs.remove(&free);
    }
    needs.iter().map(|(name, used)| format!("{name} uses {used:?}")).collect()
}

#[track_caller]
fn assert_none(breaches: Vec<String>) {
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
}

#[test]
fn no_module_uses_a_higher_layer() {
    assert_none(going_up(&all_uses()));
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let uses = all_uses();
    LAYERS.iter().for_each(|layer| assert_none(in_circles(&uses, &[layer])));
    assert_none(in_circles(&uses, &["running", "io"]));
}

#[test]
fn no_job_uses_another() {
    let uses = all_uses();
    let crosses = |it: &&Use| match (&it.module[..], it.target()) {
        ([from, job, ..], Some([to, other, ..])) => from == "jobs" && to == from && job != other,
        _ => false,
    };
    assert_none(uses.iter().filter(crosses).map(Use::describe).collect());
}

#[test]
fn the_lower_layers_touch_no_file_thread_or_process() {
    let uses = all_uses();
    let reaches_out = |it: &&Use| {
        let path = it.path.join("::");
        layer(&it.module) < 3 && OUTSIDE_WORLD.iter().any(|name| path.starts_with(name))
    };
    assert_none(uses.iter().filter(reaches_out).map(Use::describe).collect());
}

#[test]
fn only_the_faces_read_the_environment() {
    let uses = all_uses();
    let reads = |it: &&Use| {
        let path = it.path.join("::");
        it.module[0] != "faces" && (path == "std::env" || path.starts_with("std::env::var"))
    };
    assert_none(uses.iter().filter(reads).map(Use::describe).collect());
}

#[test]
fn a_breach_is_found_however_its_import_is_spelled() {
    let source = "use crate::{base::text, running::{io::Chunk as C, batch}};\n\
                  // crate::jobs::fmt\n\
                  pub(in crate::faces) fn f() { super::super::chess::g() }";
    let mut uses = uses_in(&["base", "pgn", "cut"], source);
    let upward =
        ["io::Chunk", "batch"].map(|it| format!("base::pgn::cut uses crate::running::{it}"));
    assert_eq!(going_up(&uses), upward);
    assert!(in_circles(&uses, &["base"]).is_empty());
    uses.extend(uses_in(&["base", "text"], "use crate::base::pgn::Tags;"));
    assert_eq!(in_circles(&uses, &["base"]).len(), 2);
}
