"""Has vLLM's own code build a vision model and load its weights on the CPU, for one JSON list of words on each line.

It says which parameters the checkpoint did not fill, and how many images it finds in the prompt that vLLM starts with.
"""

import os
import tempfile

os.environ["GLOO_SOCKET_IFNAME"] = "lo"
os.environ["VLLM_HOST_IP"] = "127.0.0.1"

# First, because it chooses vLLM's platform.
from vllm_stand_in import check_each

import torch
from vllm.config import set_current_vllm_config
from vllm.distributed import ensure_model_parallel_initialized, init_distributed_environment
from vllm.model_executor.model_loader import get_model_loader
from vllm.model_executor.model_loader.utils import initialize_model
from vllm.multimodal import MULTIMODAL_REGISTRY
from vllm.utils.torch_utils import set_default_torch_dtype


def load(config):
    with set_current_vllm_config(config), set_default_torch_dtype(config.model_config.dtype):
        init_distributed_environment(1, 0, f"file://{FOLDER}/store", 0, "gloo")
        ensure_model_parallel_initialized(1, 1)
        model = initialize_model(config)
        for parameter in model.parameters():
            parameter.data.fill_(torch.nan)
        get_model_loader(config.load_config).load_weights(model, config.model_config)
    prompt = MULTIMODAL_REGISTRY.create_processor(config.model_config).get_dummy_mm_inputs({"image": 1})
    return {
        "unloaded": [name for name, parameter in model.named_parameters() if parameter.isnan().any()],
        "images": len(prompt["mm_placeholders"]["image"]),
    }


with tempfile.TemporaryDirectory() as FOLDER:
    check_each(load)
