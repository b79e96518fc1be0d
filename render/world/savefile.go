package world

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/snowmesh/edit"
)

// SaveVersion is the version of the saves that this Firn writes, and the newest that it reads.
const SaveVersion = 1

// The reasons why a save is refused, for [errors.Is].
var (
	ErrNotSave      = errors.New("it is not a Firn save")
	ErrNewerSave    = errors.New("the save has a newer version")
	ErrDamagedSave  = errors.New("the save is damaged")
	ErrOtherTerrain = errors.New("the save is of another terrain")
)

const (
	saveMagic    = "FIRNSAVE"
	versionEnd   = len(saveMagic) + 4
	saveHead     = versionEnd + 8 + 8 // and the lengths of the record and of the edits
	checksumSize = 4
	maxSaveBytes = 1 << 31
)

var little = binary.LittleEndian

// MarshalBinary returns the bytes of the save's file. Equal states give equal bytes.
func (v *Save) MarshalBinary() ([]byte, error) {
	if err := v.record.check(); err != nil {
		return nil, fmt.Errorf("the state cannot be saved: %w", err)
	}
	text, err := json.Marshal(&v.record)
	if err != nil {
		return nil, err
	}
	edits, err := v.edits.MarshalBinary()
	if err != nil {
		return nil, err
	}
	size := saveHead + len(text) + len(edits) + checksumSize
	if int64(size) > maxSaveBytes {
		return nil, fmt.Errorf("the save would take %d bytes, and can take %d; queue less data", size, int64(maxSaveBytes))
	}
	data := little.AppendUint32(append(make([]byte, 0, size), saveMagic...), SaveVersion)
	data = little.AppendUint64(little.AppendUint64(data, uint64(len(text))), uint64(len(edits)))
	data = append(append(data, text...), edits...)
	return little.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// DecodeSave reads the bytes of a save's file, and refuses all else with the reason.
func DecodeSave(data []byte) (*Save, error) {
	text, edits, err := unwrap(data)
	if err != nil {
		return nil, err
	}
	v, decoder := &Save{}, json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&v.record); err == nil && decoder.InputOffset() != int64(len(text)) {
		err = errors.New("something follows its record")
	}
	if err == nil {
		err = v.record.check()
	}
	if err == nil {
		v.edits, err = edit.Decode(edits)
	}
	if err != nil {
		return nil, damaged("%w", err)
	}
	return v, nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %w; use another copy of it", ErrDamagedSave, fmt.Errorf(format, args...))
}

// unwrap checks a file's head and checksum, and returns its two parts.
func unwrap(data []byte) (text, edits []byte, err error) {
	if len(data) == 0 || !bytes.HasPrefix(data, []byte(saveMagic[:min(len(data), len(saveMagic))])) {
		return nil, nil, fmt.Errorf("%w, or is damaged at its start; give a file that --save wrote", ErrNotSave)
	}
	if len(data) < saveHead+checksumSize {
		return nil, nil, damaged("it is cut short, at %d bytes", len(data))
	}
	body := data[:len(data)-checksumSize]
	intact := crc32.ChecksumIEEE(body) == little.Uint32(data[len(body):])
	version, room := little.Uint32(data[len(saveMagic):]), uint64(len(body)-saveHead)
	textSize, editsSize := little.Uint64(data[versionEnd:]), little.Uint64(data[versionEnd+8:])
	switch {
	case version > SaveVersion && intact:
		err = fmt.Errorf("%w: it is %d, and this Firn reads up to %d; update Firn", ErrNewerSave, version, SaveVersion)
	case version > SaveVersion:
		err = fmt.Errorf("%w: it says %d, and this Firn reads up to %d; update Firn, unless the file is damaged, as its checksum suggests",
			ErrNewerSave, version, SaveVersion)
	case textSize > room || editsSize > room-textSize:
		err = damaged("it is cut short, at %d bytes, or its lengths are wrong", len(data))
	case !intact:
		err = damaged("its checksum does not match")
	case version == 0 || textSize+editsSize != room:
		err = damaged("its version or its lengths are wrong")
	default:
		text, edits = body[saveHead:][:textSize], body[saveHead:][textSize:]
	}
	return text, edits, err
}

// IsSave reports whether a file begins as a save does.
func IsSave(path string) bool {
	head, err := readPlain(path, len(saveMagic))
	return err == nil && string(head) == saveMagic
}

// readPlain reads the start of a file. A pipe or a device might never end, and is refused.
func readPlain(path string, most int) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a folder or a device", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data := make([]byte, min(info.Size(), int64(most)))
	_, err = io.ReadFull(file, data)
	return data, err
}

// readSaveFile reads no further than the start of a file that is no save.
func readSaveFile(path string) ([]byte, error) {
	if IsSave(path) {
		return readPlain(path, maxSaveBytes)
	}
	return readPlain(path, saveHead)
}

// ReadSave reads a save's file, and never changes it.
func ReadSave(path string) (*Save, error) {
	data, err := readSaveFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; give a file that --save wrote", err)
	}
	v, err := DecodeSave(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return v, nil
}

// WriteFile replaces a file atomically: whenever the process or the power dies, it holds the old
// save or the new one. It leaves alone a file that [CheckSavePath] objects to.
func (v *Save) WriteFile(path string) error {
	data, err := v.MarshalBinary()
	if err == nil {
		err = checkReplaceable(path)
	}
	if err != nil {
		return err
	}
	return output.Replace(path, data)
}

// CheckSavePath finds out, before any work is done, whether a save can be written to a path. A
// file that is there must be empty or an intact save that this Firn can read.
func CheckSavePath(path string) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	return output.Check(path)
}

func checkReplaceable(path string) error {
	data, err := readSaveFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return nil
	}
	if err == nil {
		_, _, err = unwrap(data)
	}
	for _, reason := range []error{ErrNotSave, ErrNewerSave, ErrDamagedSave} {
		if errors.Is(err, reason) {
			err = reason
		}
	}
	if err != nil {
		return fmt.Errorf("%s is left alone: %w; save under another name, or remove it first", path, err)
	}
	return nil
}
