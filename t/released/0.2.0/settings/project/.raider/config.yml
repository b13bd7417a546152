# Shared with the team.
env: {STAGE: test}
permissions:
  default_mode: acceptEdits
  allow: ["Bash(make:*)"]
hooks: {Stop: [{hooks: [{command: "true"}]}]}
mcp: {notes: {command: notes-server}}
ollama: {url: "http://models.example:11434"}
claude: true
skills:
- openai
- guides
openai:
  model: saved-model
