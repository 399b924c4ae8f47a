"""Writes a tiny vision model with random weights into the given folder, once in each way that Mistral's are published."""

import json
import re
import shutil
import sys
from pathlib import Path

import mistral_common
import torch
from safetensors.torch import save_file
from transformers import Mistral3Config, Mistral3ForConditionalGeneration, PixtralImageProcessor, PixtralProcessor
from transformers.integrations.mistral import convert_tekken_tokenizer

TEKKEN = Path(mistral_common.__file__).parent / "data/tekken_240911.json"
SIZES = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 1, "num_attention_heads": 2}
VISION = {**SIZES, "image_size": 64, "patch_size": 16, "num_channels": 3, "rope_theta": 10000.0}
TEXT = {"vocab_size": 131072, "head_dim": 32, "max_position_embeddings": 1024}

PARAMS = {
    **TEXT,
    **{"dim": 64, "hidden_dim": 128, "n_layers": 1, "n_heads": 2, "n_kv_heads": 2, "norm_eps": 1e-5, "rope_theta": 1e6},
    "vision_encoder": {
        **VISION,
        **{"image_token_id": 10, "adapter_bias": False, "spatial_merge_size": 2},
        **{"add_pre_mm_projector_layer_norm": True, "mm_projector_id": "patch_merge"},
    },
}

# From Hugging Face's name of a tensor to Mistral's, in order.
RENAMES = {
    r"^language_model\.lm_head": "output",
    r"^language_model\.model\.": "",
    "embed_tokens": "tok_embeddings",
    "vision_tower": "vision_encoder",
    r"multi_modal_projector\.linear_1": "vision_language_adapter.w_in",
    r"multi_modal_projector\.linear_2": "vision_language_adapter.w_out",
    r"multi_modal_projector\.norm": "pre_mm_projector_norm",
    r"multi_modal_projector\.": "",
    "self_attn": "attention",
    "mlp": "feed_forward",
    "input_layernorm": "attention_norm",
    "post_attention_layernorm": "ffn_norm",
    r"\.([qkvo])_proj": r".w\1",
    "gate_proj": "w1",
    "down_proj": "w2",
    "up_proj": "w3",
}


def published_name(name):
    name = name.replace("model.language_model.", "language_model.model.").removeprefix("model.")
    return name.replace("lm_head", "language_model.lm_head")


def mistral_name(name):
    for pattern, replacement in RENAMES.items():
        name = re.sub(pattern, replacement, name)
    return name


def write_hugging_face_settings(folder, config):
    config.save_pretrained(folder)
    images = PixtralImageProcessor(size={"longest_edge": 64}, patch_size={"height": 16, "width": 16})
    PixtralProcessor(images, convert_tekken_tokenizer(str(TEKKEN)), spatial_merge_size=2).save_pretrained(folder)


def write_mistral(folder, tensors):
    folder.mkdir(exist_ok=True)
    save_file({mistral_name(name): tensor for name, tensor in tensors.items()}, folder / "consolidated.safetensors")
    (folder / "params.json").write_text(json.dumps(PARAMS))
    tekken = json.loads(TEKKEN.read_text())
    tekken["image"] = {"image_patch_size": 16, "max_image_size": 64, "spatial_merge_size": 2}
    (folder / "tekken.json").write_text(json.dumps(tekken))


def main(root):
    torch.manual_seed(0)
    config = Mistral3Config(
        architectures=["Mistral3ForConditionalGeneration"],
        text_config={"model_type": "mistral", "num_key_value_heads": 2, **SIZES, **TEXT},
        vision_config={"model_type": "pixtral", "head_dim": 32, **VISION},
        tie_word_embeddings=False,
        dtype="bfloat16",
    )
    state = Mistral3ForConditionalGeneration(config).state_dict()
    tensors = {published_name(name): tensor.to(torch.bfloat16) for name, tensor in state.items()}

    write_mistral(root / "mistral", tensors)
    write_hugging_face_settings(root / "pickle", config)
    shutil.copytree(root / "pickle", root / "hugging-face")
    for name in ("both", "both-unsharded"):
        shutil.copytree(root / "pickle", root / name)
        shutil.copytree(root / "mistral", root / name, dirs_exist_ok=True)

    torch.save(tensors, root / "pickle/pytorch_model.bin")
    save_file(tensors, root / "both-unsharded/model.safetensors")
    save_file(tensors, root / "hugging-face/model.safetensors")
    shard = "model-00001-of-00001.safetensors"
    save_file(tensors, root / "both" / shard)
    index = {"metadata": {}, "weight_map": dict.fromkeys(tensors, shard)}
    (root / "both/model.safetensors.index.json").write_text(json.dumps(index))


main(Path(sys.argv[1]))
