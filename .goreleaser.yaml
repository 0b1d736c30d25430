# "goreleaser release --snapshot --clean" writes the archives and their
# checksums to dist/, and publishes nothing.
version: 2
project_name: kotorkit

before:
  hooks:
    - bash .ci/notices .cache/THIRD-PARTY.txt

builds:
  - main: ./cmd/kotorkit
    env: [CGO_ENABLED=0]
    goos: [windows, darwin, linux]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # The "v" makes --version say the same as after "go install".
    ldflags: ["-s -w -X github.com/kotorkit/kotorkit/internal/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: 'kotorkit_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: kotorkit
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs
      - schemas
      - src: .cache/THIRD-PARTY.txt
        strip_parent: true

checksum:
  name_template: checksums.txt
  algorithm: sha256

release:
  prerelease: auto
