// Package released keeps two promises to users: what they wrote against a
// release still works, and what a release saved still opens.
//
// Each release has a folder in testdata, which is never edited afterwards:
//
//	api.zip   its exported API, which .ci/apidiff compares with today's
//	saved/    files that it wrote, with the commands in save.sh
//	*.txt     transcripts: commands, and what the release answered
//
// To add a release, unpack it in TREE, put its life and life-cluster in BIN,
// copy the newest folder to testdata/NAME, add what is new to save.sh and the
// transcripts, and in that folder run
//
//	rm saved/* && (cd saved && PATH=BIN:$PATH sh -e ../save.sh)
//	../../../../../.ci/apidiff TREE api.zip
//	go test ../.. -run Transcripts/NAME -record BIN
//
// Workflow histories are replayed in internal/app/cluster. The routes between
// the browser viewer and its server are private, so only its flags are here.
package released
