#include "tests/support/own_nodes.h"

#include "core/base/files.h"
#include "core/compile/own/own_folders.h"
#include "core/look/groups/group_ports.h"
#include "core/look/groups/grouping.h"
#include "tests/support/test.h"

namespace celsmith {
namespace {

constexpr auto ledgeDescriptor = R"({
  "canvas": "material",
  "functions": {"light": "light"},
  "lookups": {"tone": {"input": "tones", "at": "vertex"}},
  "inputs": [
    {"id": "color", "type": "color", "default": "#ffffff", "help": "*/ BREAK ` ${BREAK} </script>\nBREAK \\"},
    {"id": "half", "type": "number", "default": 0.25, "help": "\" {{uniforms}} %1 /* \u2028BREAK"},
    {"id": "mode", "type": "choice", "default": "hard", "choices": ["hard", "flat"]},
    {"id": "tones", "type": "ramp", "default": [{"position": 0, "color": "#6050a0"}, {"position": 0.5, "color": "#ffffff"}]}
  ],
  "outputs": [{"id": "color", "type": "color", "function": "fragment"}]
})";

constexpr auto ledgeFunctions = R"(// ` ${BREAK} ENDHLSL \
float lerp(float input, float TIME) { /* BREAK
    */ return input - -TIME;
}
float vertex(vec3 worldNormal, vec3 toLight, float half) {
    float filter = 0.;
    for (int i = 0; i < 2; i++) {
        filter += .5 * dot(worldNormal, toLight);
    }
    return lerp(filter, half);
}
vec3 light(vec3 sumSoFar, vec3 lightColor, vec3 tone, int mode) {
    return sumSoFar + lightColor * (mode == 0 ? tone : vec3(grey(tone)));
}
vec3 fragment(vec3 color, vec3 lightSum) {
    return color * lightSum;
}
)";

constexpr auto ghostDescriptor = R"({
  "canvas": "look",
  "order": 6,
  "reach": {"shift": 1},
  "passes": [{"id": "moved", "function": "main"}],
  "inputs": [
    {"id": "image", "type": "image"},
    {"id": "shift", "type": "number", "default": 6, "range": [0, 40], "on_node": true, "help": "*/ BREAK ${BREAK}"}
  ],
  "outputs": [{"id": "image", "type": "image", "function": "saturate"}]
})";

constexpr auto ghostFunctions = R"(vec4 main(sampler2D inputBuffer, ivec2 pixel, ivec4 bounds, float shift) {
    return texelFetch(inputBuffer, clamp(pixel + ivec2(int(shift), 0), bounds.xy, bounds.zw), 0);
}
vec4 saturate(vec4 image, sampler2D moved, ivec2 pixel) {
    vec4 sample = texelFetch(moved, pixel, 0);
    return vec4(mix(image.r, sample.r, image.a * sample.a), image.gba);
}
)";

} // namespace

QByteArray exampleFile(const QString& name) {
    const QString page = QString(bytesOf(CELSMITH_SOURCE "/docs/own-nodes.md")).remove('\r');
    return page.section('`' + name + "`\n\n```", 1).section("```", 0, 0).section('\n', 1).toUtf8();
}

QString ownFolder() {
    return scratch("studio folder");
}

void writeOwnFile(const QString& name, const QByteArray& bytes) {
    must(writeAtomically(ownFolder() + '/' + name, bytes));
}

void emptyOwnFolder() {
    QDir(ownFolder()).removeRecursively();
    QDir().mkpath(ownFolder());
}

void installOwnNodes() {
    setOwnNodes(readOwnNodes({ownFolder()}));
}

void writeExampleNodes() {
    writeOwnFile("stripes.node.json", exampleFile("stripes.node.json"));
    writeOwnFile("stripes.glsl", exampleFile("stripes.glsl"));
    writeOwnFile("more/ledge.node.json", ledgeDescriptor);
    writeOwnFile("more/ledge.glsl", ledgeFunctions);
    writeOwnFile("more/ghost.node.json", ghostDescriptor);
    writeOwnFile("more/ghost.glsl", ghostFunctions);
}

Shot groupsAndOwnNodesShot(QSize size) {
    writeExampleNodes();
    installOwnNodes();
    Shot shot = framedShot({}, "basic", size).add("own_stripes", "stripes").add("own_ledge", "ledge").add("rim");
    shot.wire("model.color", "stripes.surface")
        .wire("stripes.color", "ledge.color")
        .wire("ledge.color", "rim.surface")
        .wire("rim.color", "surface.color")
        .chain("own_ghost")
        .chain("grade");
    const QString inner = must(groupNodes(shot.look, {"stripes"}));
    const QString outer = must(groupNodes(shot.look, {inner, "ledge", "rim", "hull"}));
    must(showInput(shot.look, {inner, "spacing"}));
    const QString effects = must(groupNodes(shot.look, {"own_ghost", "grade"}));
    must(showInput(shot.look, {"grade", "saturation"}));
    return shot.set(QString("key.shadows=false %1.spacing=0.23 %2.saturation=0.6").arg(outer, effects));
}

} // namespace celsmith
