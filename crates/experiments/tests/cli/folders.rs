//! A person's own files are never replaced or removed.

use crate::lab::Lab;

#[test]
fn a_folder_with_other_files_is_refused() {
    let lab = Lab::new();
    lab.write("thesis/README.md", "mine");
    lab.write("thesis/study.toml", "format = 1");
    lab.write("thesis/runs.csv", "the runs of my own experiment");
    let before = lab.files("thesis");
    lab.refuses("mazelab run --size 9 --out thesis", "is not a result folder");
    lab.refuses("mazelab run classic ties --out thesis", "is not a result folder");
    lab.refuses("mazelab report thesis", "is not a result folder");
    lab.refuses("mazelab run --size 9 --out thesis/README.md", "is a file");
    assert_eq!(lab.files("thesis"), before);
}

#[test]
fn a_new_run_removes_its_own_stale_files_and_no_others() {
    let lab = Lab::new();
    lab.ok("mazelab run --size 9,12 --mazes 3 --out out; echo mine > out/notes.svg; mazelab run --size 9 --no-report --out out");
    assert_eq!(
        lab.files("out").into_keys().collect::<Vec<_>>(),
        ["manifest.txt", "notes.svg", "runs.csv", "study.toml"]
    );
}

#[test]
fn a_file_of_the_same_name_stops_the_report() {
    let lab = Lab::new();
    lab.ok("mazelab run --size 9 --no-report --out out; echo mine > out/README.md");
    let before = lab.files("out");
    lab.refuses("mazelab report out", "README.md was not written by mazelab");
    assert_eq!(lab.files("out"), before);
}

#[test]
fn an_edited_report_is_kept_and_a_replaced_study_is_announced() {
    let lab = Lab::new();
    lab.ok("mazelab run --size 9 --out out; echo mine >> out/README.md");
    let said = lab.ok("mazelab run --size 7 --out out").stderr;
    assert!(
        said.contains("results of another study") && said.contains("README.md was edited"),
        "{said}"
    );
    assert!(lab.read("out/edited-1-README.md").ends_with("mine\n"));
    assert_eq!(lab.ok("mazelab run --size 7 --out out").stderr, "");
    lab.refuses("mazelab solve prim --trace out/runs.csv", "part of a study's results");
}
