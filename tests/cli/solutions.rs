//! The solutions compile as a judge compiles them, and agree with the library on all its cases.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::Folder;

#[test]
fn each_passes_every_case() {
    for problem in ["balling", "watch", "cards"] {
        let folder = Folder::new();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("solutions/{problem}.rs"));
        folder.run(&format!("cases {problem} --out cases")).answer();
        let paths = folder.path("cases").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
        assert!(inputs.len() > 40);
        for flags in
            [&["-O"][..], &["-O", "--edition", "2021", "-D", "warnings", "-C", "overflow-checks"]]
        {
            let program = folder.path("solution.exe");
            let mut rustc = Command::new("rustc");
            rustc.args(flags).arg(&source).arg("-o").arg(&program);
            assert!(rustc.status().unwrap().success());
            for input in &inputs {
                let output =
                    Command::new(&program).stdin(File::open(input).unwrap()).output().unwrap();
                let expected = std::fs::read(input.with_extension("out")).unwrap();
                assert!(output.status.success(), "{}", input.display());
                assert_eq!(output.stdout, expected, "{}", input.display());
            }
        }
    }
}
