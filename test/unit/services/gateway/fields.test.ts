import { validateFields } from "../../../../services/gateway/inference/fields";

const CHAT = "/v1/chat/completions";
const messages = [{ role: "user", content: "Hello" }];
const withPart = (part: object) => ({ messages: [{ role: "user", content: [part] }] });

test("drops fields that affect other requests, and defaults max_tokens to the limit", () => {
  const given = { messages, cache_salt: "mine", kv_transfer_params: {}, keep_alive: 0, user: "me", stop: null };
  expect(validateFields(CHAT, given, 100)).toEqual({ messages, max_tokens: 100 });
  expect(validateFields(CHAT, { messages, max_completion_tokens: 5 }, 100)).toEqual({ messages, max_tokens: 5 });
});

test.each([[[1, 2]], [[[1, 2], [3]]], [["text", [1]]], [7]])("the token ids %j are not embedded", (input) => {
  expect(() => validateFields("/v1/embeddings", { input }, undefined)).toThrow("check_embedding_ctx_length=False");
});

test("an image that the request holds passes", () => {
  const body = withPart({ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } });
  expect(validateFields(CHAT, body, undefined)).toEqual(body);
});

test.each([
  [{ messages, chat_template: "{{ 1 }}" }, "chat_template is not a field"],
  [{ messages, options: { num_ctx: 1e6 } }, "options is not a field"],
  [{ messages, n: 9 }, "n must be a whole number from 1 to 8"],
  [{ messages, n: 4, max_tokens: 26 }, "from 1 to 25"],
  [{ messages, max_tokens: 101 }, "from 1 to 100"],
  [{ messages, max_completion_tokens: -1 }, "from 1 to 100"],
  [{ messages, max_tokens: "1000" }, "from 1 to 100"],
  [{ messages, stream: "true" }, "stream must be true or false"],
  [
    { messages: [{ role: "user", content: { image_url: "http://models.example.com" } }] },
    "must be text, or a list of parts",
  ],
  [withPart({ type: "image_url", image_url: { url: "http://models.example.com/a.png" } }), "must be a data:image/ URL"],
  [withPart({ type: "image_url", image_url: "file:///models/a.png" }), "must be a data:image/ URL"],
  [withPart({ type: "text", text: "", image_url: "http://models.example.com" }), "content[0].image_url is not a field"],
  [
    withPart({ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" }, uuid: "theirs" }),
    "uuid is not a field",
  ],
  [withPart({ type: "image_embeds", image_embeds: "AAAA" }), "type must be one of"],
])("%j is refused", (body, problem) => {
  expect(() => validateFields(CHAT, body, 100)).toThrow(problem);
});
