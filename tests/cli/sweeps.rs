//! A sweep loses nothing, and touches no file but its own.

use crate::Folder;

const SWEEP: &str = "net search 11..14 --step-count 2 --ring --all";

/// Written by the first release. Every later one must resume from it, so it never changes.
const FORMAT_1: &str = "\
n,graph,diameter,distance_sum,mean_distance,directed,step_count,ring,by,all,last
11,C(11;1;3),2,16,1.600000,false,2,true,diameter,true,false
11,C(11;1;4),2,16,1.600000,false,2,true,diameter,true,true
12,C(12;1;4),3,19,1.727273,false,2,true,diameter,true,true
";

fn resume(folder: &Folder, contents: impl AsRef<[u8]>) -> crate::Run {
    folder.write("sweep.csv", contents);
    folder.run(&format!("{SWEEP} --out sweep.csv"))
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_file() {
    let folder = Folder::new();
    let whole = folder.run(SWEEP).answer();
    assert!(whole.starts_with(FORMAT_1), "{whole}");
    for length in 0..=whole.len() {
        resume(&folder, &whole[..length]).answer();
        assert_eq!(folder.read("sweep.csv"), whole, "cut at {length}");
    }
    resume(&folder, format!("{}{}", &whole[..150], "\0".repeat(4096))).answer();
    assert_eq!(folder.read("sweep.csv"), whole);
}

#[test]
fn a_killed_run_resumes_to_the_same_file() {
    let (folder, sweep) = (Folder::new(), "net search 6..330 --step-count 3 --ring --all");
    let mut child = folder.command(&format!("{sweep} --out sweep.csv")).spawn().unwrap();
    while folder.path("sweep.csv").metadata().map_or(0, |file| file.len()) < 20_000
        && child.try_wait().unwrap().is_none()
    {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.run(&format!("{sweep} --out sweep.csv --threads 1")).answer();
    assert_eq!(folder.read("sweep.csv"), folder.run(&format!("{sweep} --threads 3")).answer());
}

#[test]
fn stored_sizes_are_not_searched_again_and_missing_ones_are_added() {
    let folder = Folder::new();
    let found = |sizes: &str| {
        let answers =
            folder.run(&format!("net search {sizes} --step-count 2 --out sweep.csv --json")).json();
        answers.iter().map(|answer| answer["n"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(found("6..7"), [6, 7]);
    assert_eq!(found("0..9"), [4, 5, 8, 9]);
    assert_eq!(found("5..8"), [0; 0]);
    assert_eq!(folder.read("sweep.csv").lines().count(), 7);
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let folder = Folder::new();
    let other = |flags: &str| folder.run(&format!("net search 11..12 {flags}")).answer();
    let by_mean = other("--step-count 2 --ring --all --by mean");
    let files = [
        (other("--step-count 3 --ring --all"), "another kind"),
        (other("--step-count 2 --all"), "another kind"),
        (other("--step-count 2 --ring"), "another kind"),
        (other("--step-count 2 --ring --all --directed"), "another kind"),
        (by_mean[..by_mean.find("true,mean").unwrap() + 7].to_owned(), "did not write"),
        (by_mean, "another kind"),
        ("my notes".into(), "not a sweep file"),
        ("n,graph\n".into(), "not a sweep file"),
        ("\0".repeat(99), "not a sweep file"),
        (format!("{FORMAT_1}my notes"), "did not write"),
        (format!("{FORMAT_1}my notes\n"), "line 5"),
        (FORMAT_1.replacen(",16,", ",15,", 1), "line 2"),
        (FORMAT_1.replace("true,true\n", "true,false\n"), "line 4"),
    ];
    for (contents, cause) in files {
        resume(&folder, &contents).fails(2, cause);
        folder.run(&format!("{SWEEP} --out sweep.csv --force")).fails(2, cause);
        assert_eq!(folder.read("sweep.csv"), contents);
    }
}

#[test]
fn a_file_that_another_run_holds_is_refused() {
    let folder = Folder::new();
    folder.write("sweep.csv", FORMAT_1);
    let held = std::fs::File::open(folder.path("sweep.csv")).unwrap();
    held.lock().unwrap();
    folder.run(&format!("{SWEEP} --out sweep.csv")).fails(1, "another run");
    drop(held);
    assert_eq!(folder.read("sweep.csv"), FORMAT_1);
}

#[test]
fn stats_reads_a_sweep_back() {
    let (folder, sweep) = (Folder::new(), "net search 20..24 --step-count 3 --directed");
    folder.run(&format!("{sweep} --out sweep.csv")).answer();
    let (found, read) = (
        folder.run(&format!("{sweep} --json")).json(),
        folder.run("net stats --input sweep.csv --json").json(),
    );
    assert_eq!(read.len(), 5);
    for key in ["n", "steps", "directed", "diameter", "distance_sum", "mean_distance"] {
        assert!(found.iter().zip(&read).all(|(found, read)| found[key] == read[key]), "{key}");
    }
}
