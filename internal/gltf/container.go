package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// readDocument reads the model's own file, which its first bytes show to be binary or not.
func (r *reader) readDocument() error {
	text, err := r.readFile(r.name)
	if err != nil {
		return err
	}
	switch {
	case len(text) == 0:
		return errors.New("the file is empty; export or download it again")
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return errors.New("this is a Git LFS pointer, not the model; fetch it with git lfs pull")
	case bytes.HasPrefix(text, []byte("glTF")):
		if text, r.binary, err = splitChunks(text); err != nil {
			return err
		}
	}
	// Some writers pad the JSON with zeros, or start it with a byte-order mark.
	text = bytes.TrimRight(bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")), "\x00")
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errors.New("this is not glTF, which starts with { or with the letters glTF; export the model as glTF 2.0")
	}
	if err := checkJSON(text); err != nil {
		return err
	}
	// The lists of version 1 do not fit the document, and its version is the better thing to report.
	misfit := json.Unmarshal(text, &r.document)
	if head := (struct{ Asset *asset }{&r.Asset}); misfit != nil && json.Unmarshal(text, &head) != nil {
		return explain(misfit, text)
	}
	switch a := r.Asset; {
	case a.Version == "":
		return errors.New("this JSON has no asset.version, so it is not glTF; export the model as glTF 2.0")
	case a.Version != "2" && !strings.HasPrefix(a.Version, "2."):
		return otherVersion(a.Version)
	case a.MinVersion != "" && a.MinVersion != "2.0":
		return otherVersion(a.MinVersion)
	}
	if misfit != nil {
		return explain(misfit, text)
	}
	r.buffers, r.views = make([][]byte, len(r.Buffers)), make([][]byte, len(r.BufferViews))
	return nil
}

func otherVersion(version string) error {
	return fmt.Errorf("this is glTF %.20q, and Firn reads 2.0; export the model as glTF 2.0", version)
}

// explain words an error of the JSON decoder.
func explain(err error, text []byte) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(syntax.Offset) >= len(text) {
			return damaged("its JSON is cut short at line %d", line(syntax.Offset))
		}
		return damaged("line %d of its JSON: %v", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return damaged("line %d of its JSON: %s cannot be this %.40s", line(wrong.Offset), wrong.Field, wrong.Value)
	}
	return damaged("%v", err)
}

// splitChunks returns the JSON and the binary chunk of a .glb.
func splitChunks(file []byte) (text, data []byte, err error) {
	const headBytes, chunkHeadBytes = 12, 8
	word := func(b []byte) int { return int(binary.LittleEndian.Uint32(b)) }
	if len(file) < headBytes {
		return nil, nil, damaged("it is cut short at %d bytes", len(file))
	}
	if version := word(file[4:]); version != 2 {
		return nil, nil, otherVersion(fmt.Sprint(version))
	}
	length := word(file[8:])
	if length > len(file) {
		return nil, nil, damaged("it is cut short at %d of %d bytes", len(file), length)
	}
	for rest := file[headBytes:max(length, headBytes)]; len(rest) >= chunkHeadBytes; {
		size, kind, body := word(rest), string(rest[4:chunkHeadBytes]), rest[chunkHeadBytes:]
		if size > len(body) {
			return nil, nil, damaged("a chunk is cut short at %d of %d bytes", len(body), size)
		}
		if kind == "JSON" && text == nil {
			text = body[:size]
		} else if kind == "BIN\x00" && data == nil {
			data = body[:size]
		}
		rest = body[size:]
	}
	if text == nil {
		return nil, nil, damaged("it has no JSON chunk")
	}
	return text, data, nil
}

const draco = "KHR_draco_mesh_compression"

// extensions are those that a file may require.
var extensions = []string{
	"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_lights_punctual",
	"KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission",
	"KHR_materials_unlit", "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_transform",
}

func remedyFor(extension string) string {
	switch extension {
	case draco, "KHR_meshopt_compression":
		return "export it without compression, or unpack it with: gltf-transform copy IN OUT.glb"
	case "KHR_texture_basisu":
		return "export it with PNG or JPEG textures, or unpack them with: gltf-transform ktxdecompress IN OUT.glb"
	case "EXT_texture_avif", "MSFT_texture_dds":
		return "export it with PNG or JPEG textures"
	}
	return "export it without that extension"
}

func requires(lacking ...string) error {
	return fmt.Errorf("it requires %s, which Firn does not read; %s", printable(strings.Join(lacking, ", ")), remedyFor(lacking[0]))
}

func (r *reader) checkExtensions() error {
	lacking := func(names []string) (list []string) {
		const mostNamed = 8
		for _, name := range names {
			if !slices.Contains(extensions, name) && len(list) < mostNamed {
				list = append(list, name)
			}
		}
		return list
	}
	if list := lacking(r.ExtensionsRequired); list != nil {
		return requires(list...)
	}
	if list := lacking(r.ExtensionsUsed); list != nil {
		r.warn("it is drawn without the optional %s", printable(strings.Join(list, ", ")))
	}
	return nil
}

// printable keeps a file's text from sending codes to a terminal.
func printable(text string) string {
	quoted := fmt.Sprintf("%.400q", text)
	return quoted[1 : len(quoted)-1]
}
