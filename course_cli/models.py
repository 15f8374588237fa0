"""Turn a publisher's model into the form that CTranslate2 runs, from JSON and safetensors alone."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (it teaches NumPy bfloat16, in which some weights are stored)
import numpy as np
import tokenizers
from ctranslate2 import specs
from safetensors import SafetensorError
from safetensors.numpy import load_file

from course_utils import text
from course_utils.errors import CourseError

SETTINGS = ("config.json", "modules.json", "sentence_bert_config.json", "1_Pooling/config.json")
SETTINGS_TOO = ("tokenizer_config.json", "config_sentence_transformers.json")
NEEDED = ("tokenizer.json", "model.safetensors")
ACTIVATIONS = {"gelu": "GELU", "gelu_new": "GELUTanh", "relu": "RELU"}
POOLINGS = {"mean_tokens": "mean", "cls_token": "cls", "max_tokens": "max"}


def read_settings(source: Path, name: str) -> dict[str, Any]:
    """How a sentence-transformers folder says that it is to be run. Other kinds are refused."""

    def read(file: str) -> Any:
        return json.loads((source / file).read_bytes()) if (source / file).exists() else {}

    config, own = read("config.json"), read("sentence_bert_config.json")
    steps = [module["type"].rpartition(".")[2] for module in read("modules.json")]
    chosen = read("1_Pooling/config.json") or {"pooling_mode": "mean"}
    poolings = [k.removeprefix("pooling_mode_") for k in chosen if "mode_" in k and chosen[k]]
    pooling = "+".join(POOLINGS.get(p, p) for p in poolings) or chosen["pooling_mode"]
    for what, found, known in [
        ("architecture", config.get("model_type"), ["bert"]),
        ("positional embedding", config.get("position_embedding_type", "absolute"), ["absolute"]),
        ("activation", config.get("hidden_act"), list(ACTIVATIONS)),
        ("pooling", pooling, list(POOLINGS.values())),
        *(("step", step, ["Transformer", "Pooling", "Normalize"]) for step in steps),
    ]:
        if found not in known:
            raise CourseError(
                f"{name} has the {what} {found!r}, and the course can run only {', '.join(known)}. "
                "Choose a BERT-style model, or use the sentence-transformers library."
            )
    positions, prompts = config["max_position_embeddings"], read(SETTINGS_TOO[1])
    length = own.get("max_seq_length") or read(SETTINGS_TOO[0]).get("model_max_length", positions)
    return {
        "config": config,
        "length": int(min(length, positions)),
        "pooling": pooling,
        "normalise": "Normalize" in steps,
        "lower": own.get("do_lower_case", False),
        "prompt": prompts.get("prompts", {}).get(prompts.get("default_prompt_name"), ""),
    }


def convert(source: Path, folder: Path, name: str) -> None:
    """Write the model in 8 bits, with its tokenizer and its settings."""
    try:
        settings = read_settings(source, name)
        if lacking := [file for file in NEEDED if not (source / file).exists()]:
            raise CourseError(
                f"{name} has no {lacking[0]}. Other formats can hold code, so they are never read."
            )
        stored = load_file(source / "model.safetensors")
        weights = {key.removeprefix("bert."): value for key, value in stored.items()}
        spec = _bert(settings["config"], weights)
        spec.validate()
        spec.optimize("int8")
        tokenizer = tokenizers.Tokenizer.from_file(source / "tokenizer.json")
    except (KeyError, TypeError, ValueError, AttributeError, SafetensorError) as error:
        raise CourseError(f"{name} is damaged, or is not a whole model ({error!r}).") from error
    spec.save(str(folder))
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")

    tokens = tokenizer.compile().get_vocab()
    settings["latin_only"] = sum(map(text.is_other_script, tokens)) < len(tokens) / 10
    if "classifier.weight" in weights:  # a cross-encoder's last layer
        settings["score"] = [weights[f"classifier.{p}"][0].tolist() for p in ("weight", "bias")]
    with open(source / "model.safetensors", "rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(json.dumps(settings).encode()))
    (folder / "course.json").write_text(json.dumps(settings | {"digest": digest.hexdigest()}))


def convert_generator(source: Path, folder: Path, _name: str) -> None:
    """The same for the catalogue's language model, which has Llama's architecture."""
    config = json.loads((source / "config.json").read_bytes())
    weights = load_file(source / "model.safetensors")

    def get(*names: str) -> np.ndarray:
        return np.concatenate([weights[f"model.{n}.weight"] for n in names]).astype(np.float32)

    spec = specs.TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=config["rope_theta"],
        num_heads_kv=config["num_key_value_heads"],
    )
    decoder = spec.decoder
    decoder.scale_embeddings, decoder.layer_norm.gamma = False, get("norm")
    decoder.embeddings.weight = decoder.projection.weight = get("embed_tokens")
    for number, layer in enumerate(decoder.layer):
        at, attention = f"layers.{number}", layer.self_attention
        attention.layer_norm.gamma = get(f"{at}.input_layernorm")
        attention.linear[0].weight = get(*(f"{at}.self_attn.{part}_proj" for part in "qkv"))
        attention.linear[1].weight = get(f"{at}.self_attn.o_proj")
        layer.ffn.layer_norm.gamma = get(f"{at}.post_attention_layernorm")
        layer.ffn.linear_0.weight = get(f"{at}.mlp.gate_proj")
        layer.ffn.linear_0_noact.weight = get(f"{at}.mlp.up_proj")
        layer.ffn.linear_1.weight = get(f"{at}.mlp.down_proj")
    spec.register_vocabulary(list(map(str, range(config["vocab_size"]))))  # a token is its ID
    spec.config.unk_token, spec.config.bos_token, spec.config.eos_token = "0", "1", "2"
    spec.config.layer_norm_epsilon = config["rms_norm_eps"]
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    (folder / "course.json").write_text(json.dumps({"generates": True, "lower": False}))


def _bert(config: dict[str, Any], weights: dict[str, np.ndarray]) -> Any:
    def get(*names: str) -> np.ndarray:
        return np.concatenate([weights[name] for name in names]).astype(np.float32)

    def dense(layer: Any, *names: str) -> None:
        layer.weight, layer.bias = (get(*(f"{n}.{p}" for n in names)) for p in ("weight", "bias"))

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = get(f"{name}.LayerNorm.weight"), get(f"{name}.LayerNorm.bias")

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation[ACTIVATIONS[config["hidden_act"]]],
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    for table, name in zip(encoder.embeddings, ["word", "token_type"]):
        table.weight = get(f"embeddings.{name}_embeddings.weight")
    encoder.position_encodings.encodings = get("embeddings.position_embeddings.weight")
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        dense(attention.linear[0], *(f"{at}.attention.self.{p}" for p in ("query", "key", "value")))
        dense(attention.linear[1], f"{at}.attention.output.dense")
        norm(attention.layer_norm, f"{at}.attention.output")
        dense(layer.ffn.linear_0, f"{at}.intermediate.dense")
        dense(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    spec = specs.TransformerEncoderModelSpec(encoder, pooling_layer="classifier.weight" in weights)
    if "classifier.weight" in weights:
        dense(spec.pooler_dense, "pooler.dense")
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.register_vocabulary([""] * spec.get_vocabulary_size())  # it is given only token IDs
    return spec
