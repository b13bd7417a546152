"""Writes SmolLM2's published weights as a GGUF file: convert.py WEIGHTS_FOLDER FILE.

conda-forge's llama.cpp has no converter, and the one in its source needs PyTorch. This one needs
only llama.cpp's `gguf` package, and changes no weight.
"""

import json
import struct
import sys
from pathlib import Path

import gguf
import numpy


def tensors(path):
    """Yields the name and the bfloat16 values, as 16-bit integers, of each tensor in the file."""
    data = numpy.memmap(path, mode="r")
    start = 8 + struct.unpack("<Q", data[:8])[0]
    for name, entry in json.loads(bytes(data[8:start])).items():
        if name != "__metadata__":
            first, end = entry["data_offsets"]
            yield name, data[start + first:start + end].view("<u2").reshape(entry["shape"])


def add_shape(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL
                            for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def add_weights(writer, folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for published_name, values in tensors(folder / "model.safetensors"):
        name = names.get_name(published_name, try_suffixes=[".weight"])
        if name.endswith(("attn_q.weight", "attn_k.weight")):
            # llama.cpp rotates neighbouring rows of a head, where Transformers rotates its halves.
            halves = values.reshape(config["num_attention_heads"], 2, -1, values.shape[1])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        if values.ndim == 1:
            writer.add_tensor(name, (values.astype("<u4") << 16).view("<f4"))
        else:
            writer.add_tensor(name, values, raw_dtype=gguf.GGMLQuantizationType.BF16)


def main(folder, target):
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
