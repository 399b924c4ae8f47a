import { gateway, qdrant, vllm } from "./ai";
import { apiServer, scheduler } from "./control-plane";
import { gpus } from "./gpus";
import { ingress } from "./ingress";
import { monitoring } from "./monitoring";
import { autoscalers, saturation, storage } from "./resources";
import { signer } from "./signer";
import type { Topic } from "./topic";

export const TOPICS: readonly Topic[] = [
  ...[apiServer, scheduler, saturation, autoscalers, ingress, storage],
  ...[signer, gateway, gpus, vllm, qdrant, monitoring],
];

export const ALERT_NAMES = TOPICS.flatMap(({ alerts }) => Object.keys(alerts));
