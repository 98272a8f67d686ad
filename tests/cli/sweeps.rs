//! A sweep loses nothing, and touches no file but its own.

use crate::Folder;

const SWEEP: &str = "net search 11..14 --step-count 2 --ring --all";
const SWEEP_OF_FORMAT_2: &str = "net search 13..16 --degree 5 --classes --max-step 6";

/// Written by the first release. Every later one must resume from it, so it never changes.
const FORMAT_1: &str = "\
n,graph,diameter,distance_sum,mean_distance,directed,step_count,ring,by,all,last
11,C(11;1;3),2,16,1.600000,false,2,true,diameter,true,false
11,C(11;1;4),2,16,1.600000,false,2,true,diameter,true,true
12,C(12;1;4),3,19,1.727273,false,2,true,diameter,true,true
";

/// Format 2 as it was first written, with a row that timed out. It never changes either.
const FORMAT_2: &str = "\
n,graph,diameter,distance_sum,mean_distance,directed,step_count,ring,by,all,last,degree,max_step,classes,proven,time_limit,part,parts,finished,diameter_bound,distance_sum_bound,mean_distance_bound
60,C(60;1;2;3;30),6,199,3.372881,false,4,false,diameter,false,true,7,,false,false,0.5,1,1,false,3,139,2.355932
62,C(62;1;4;10;31),3,145,2.377049,false,4,false,diameter,false,true,7,,false,true,0.5,1,1,true,3,145,2.377049
";

fn resume(folder: &Folder, contents: impl AsRef<[u8]>) -> crate::Run {
    folder.write("sweep.csv", contents);
    folder.run(&format!("{SWEEP} --out sweep.csv"))
}

/// Cuts the output of the sweep after every so many bytes, and resumes from each piece.
fn assert_cut_files_resume(sweep: &str, stride: usize) {
    let folder = Folder::new();
    let whole = folder.run(sweep).answer();
    for length in (0..whole.len()).step_by(stride).chain([whole.len()]) {
        folder.write("sweep.csv", &whole[..length]);
        folder.run(&format!("{sweep} --out sweep.csv")).answer();
        assert_eq!(folder.read("sweep.csv"), whole, "cut at {length}");
    }
}

#[test]
fn sweeps_are_written_in_the_stored_formats() {
    let format_1 = crate::run(SWEEP).answer();
    assert!(format_1.starts_with(FORMAT_1), "{format_1}");
    let format_2 = crate::run(SWEEP_OF_FORMAT_2).answer();
    assert_eq!(format_2.lines().next(), FORMAT_2.lines().next());
}

/// Each cut costs a run of the program, so this tries every seventh.
#[test]
fn a_cut_file_resumes_to_the_same_file() {
    assert_cut_files_resume(SWEEP, 7);
    assert_cut_files_resume(SWEEP_OF_FORMAT_2, 7);
}

#[test]
#[ignore = "a long grid, which CI runs"]
fn a_file_cut_at_any_byte_resumes_to_the_same_file() {
    assert_cut_files_resume(SWEEP, 1);
    assert_cut_files_resume(SWEEP_OF_FORMAT_2, 1);
}

/// A power cut can leave zeros where the last rows should be.
#[test]
fn a_file_that_ends_in_zeros_resumes_to_the_same_file() {
    let folder = Folder::new();
    let whole = folder.run(SWEEP).answer();
    resume(&folder, format!("{}{}", &whole[..150], "\0".repeat(4096))).answer();
    assert_eq!(folder.read("sweep.csv"), whole);
}

#[test]
fn a_row_that_timed_out_is_kept_until_there_is_more_time() {
    let folder = Folder::new();
    let again = |flags: &str| {
        folder.run(&format!("net search 60..62 --degree 7 --out sweep.csv --json {flags}")).json()
    };
    for more in ["--time-limit 600", ""] {
        folder.write("sweep.csv", FORMAT_2);
        assert!(again("--time-limit 0.5").is_empty());
        assert_eq!(folder.read("sweep.csv"), FORMAT_2);
        let found = again(more);
        assert_eq!(found.len(), 1);
        assert_eq!(found[0]["proven"], true);
        assert_eq!(found[0]["diameter"], 3);
        let stored = folder.read("sweep.csv");
        assert!(stored.lines().nth(1).unwrap().starts_with("60,"));
        assert!(stored.lines().skip(2).eq(FORMAT_2.lines().skip(2)));
        assert_eq!(folder.names(), ["sweep.csv"]);
    }
}

#[test]
fn a_note_says_if_an_unproven_network_can_only_be_tied() {
    // The first network meets both bounds, and there are far too many ties to list.
    let run = Folder::new().run("net search 63 --step-count 16 --all --time-limit 0.001");
    assert!(run.err.contains("it meets both lower bounds"), "{run:?}");
}

#[test]
fn an_unproven_result_is_marked_and_never_gets_worse() {
    let folder = Folder::new();
    let search = "net search 1024 --step-count 8 --by mean --out sweep.csv --json";
    let mut least_sum = u64::MAX;
    for limit in [0.2, 0.201, 0.202] {
        let run = folder.run(&format!("{search} --time-limit {limit}"));
        assert!(run.err.contains("is unproven"), "{run:?}");
        let found = run.json().remove(0);
        assert_eq!(found["proven"], false);
        assert_eq!(found["diameter_bound"], 4);
        let sum = found["distance_sum"].as_u64().unwrap();
        assert!(sum <= least_sum, "{sum} after {least_sum}");
        least_sum = sum;
    }
    assert_eq!(folder.read("sweep.csv").lines().count(), 2);
    folder.run("net check sweep.csv").answer();
}

#[test]
fn a_timed_search_moves_format_1_to_format_2_and_keeps_every_row() {
    let folder = Folder::new();
    folder.write("sweep.csv", FORMAT_1);
    folder.run(&format!("{SWEEP} --time-limit 600 --out sweep.csv")).answer();
    let stored = folder.read("sweep.csv");
    let whole = folder.run(SWEEP).answer();
    assert_eq!(stored.lines().next(), FORMAT_2.lines().next());
    assert_eq!(stored.lines().count(), whole.lines().count());
    assert!(stored.lines().zip(whole.lines()).all(|(new, old)| new.starts_with(old)));
}

#[test]
fn a_file_that_was_saved_again_resumes_with_no_row_lost_or_doubled() {
    let folder = Folder::new();
    let whole = folder.run(SWEEP).answer();
    let lines = Vec::from_iter(FORMAT_1.split_inclusive('\n'));
    let numbered =
        lines.iter().zip(["", "0", "1", "2"]).map(|(line, index)| format!("{index},{line}"));
    let quoted = FORMAT_1.replace("C(", "\"C(").replace(')', ")\"");
    let texts = [
        FORMAT_1.replace('\n', "\r\n"),
        format!("\u{feff}{FORMAT_1}\n"),
        FORMAT_1.trim_end().to_owned(),
        FORMAT_1.replace("true", "TRUE").replace("1.600000", "1.6").replace("1.727273", "1.73"),
        numbered.collect::<String>().replace("false", "False"),
        quoted.replace(',', ";").replace('.', ",").replace("true", "WAHR"),
        FORMAT_1.repeat(2),
        FORMAT_1.replace('\n', ",,\n").replace("graph", "Graph"),
        [0, 1, 1, 2, 2, 3, 1, 2].map(|index| lines[index]).concat(),
        format!("{FORMAT_1}13,C(13;1").replace('\n', "\r\n"),
    ];
    let utf16 = format!("\u{feff}{FORMAT_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let run = resume(&folder, &file);
        assert!(run.err.contains("with 2 of its sizes"), "{run:?}");
        assert_eq!(folder.read("sweep.csv"), whole);
    }
}

#[test]
fn the_file_is_finished_though_nobody_reads_the_output() {
    let folder = Folder::new();
    let sweep = "net search 4..300 --step-count 2";
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&format!("{sweep} --json --out s.csv"));
    assert!(command.stdout(writer).status().unwrap().success());
    assert_eq!(folder.read("s.csv"), folder.run(&format!("{sweep} --out -")).answer());
}

#[test]
fn sizes_are_searched_once_each_in_order() {
    let found = crate::run("net search 20 9..14 12 --degree 5 --json").json();
    assert_eq!(
        found.iter().map(|row| row["n"].as_u64().unwrap()).collect::<Vec<_>>(),
        [10, 12, 14, 20]
    );
}

#[test]
fn a_search_that_only_looks_hopeless_is_not_refused() {
    assert_eq!(crate::run("net search 100 --step-count 14 --json").json()[0]["proven"], true);
}

#[test]
fn a_killed_run_resumes_to_the_same_file() {
    let folder = Folder::new();
    let sweep = "net search 6..330 --step-count 3 --ring --all";
    let whole = folder.run(&format!("{sweep} --threads 3")).answer();
    // The run prints more than a pipe holds and nothing reads it, so it cannot end before the kill.
    let mut search = folder.start(&format!("{sweep} --out sweep.csv"));
    search.wait_until("the file holds 20,000 bytes", || {
        folder.path("sweep.csv").metadata().is_ok_and(|file| file.len() >= 20_000)
    });
    assert!(!search.kill().status.success());
    assert!(folder.read("sweep.csv").len() < whole.len(), "the kill came after the last row");
    folder.run(&format!("{sweep} --out sweep.csv --threads 1")).answer();
    assert_eq!(folder.read("sweep.csv"), whole);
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
        (
            format!("{FORMAT_1}12,C(12;1;5),3,20,1.818182,false,2,true,diameter,true,true\n"),
            "different result",
        ),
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
    let folder = Folder::new();
    let sweep = "net search 20..24 --step-count 3 --directed";
    folder.run(&format!("{sweep} --out sweep.csv")).answer();
    let found = folder.run(&format!("{sweep} --json")).json();
    let read = folder.run("net stats --input sweep.csv --json").json();
    assert_eq!(found.len(), 5);
    assert_eq!(read.len(), 5);
    for key in ["n", "steps", "directed", "diameter", "distance_sum", "mean_distance"] {
        for (found, read) in found.iter().zip(&read) {
            assert!(!found[key].is_null(), "{key}");
            assert_eq!(found[key], read[key], "{key}");
        }
    }
}

/// Short steps make a wide network, and a ball for each of its radii would take 300 MB a thread.
#[cfg(target_os = "linux")]
#[test]
fn many_short_steps_on_many_threads_fit_in_two_gigabytes() {
    let search = "net search 100000 --step-count 16 --max-step 20 --time-limit 0.5 --threads 8";
    let script = format!("ulimit -v 2000000; exec '{}' {search}", crate::BINARY);
    let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"n,graph"), "{output:?}");
}

#[test]
fn a_search_whose_single_prefixes_take_long_is_refused_with_an_estimate() {
    crate::run("net search 100000 --step-count 4 --directed").fails(2, "days on one core");
}
