#include "core/export/blender/blender_export.h"

#include "core/base/files.h"
#include "core/compile/portable/functions.h"
#include "core/export/blender/chain.h"
#include "core/export/blender/materials.h"
#include "core/export/blender/staging.h"
#include "core/export/common/glb_writer.h"

#include <QDir>
#include <QFileInfo>

namespace celsmith {
namespace {

/// A look's node trees.
struct PrintedLook {
    CompiledScene compiled; ///< With the nodes bypassed that could not be printed.
    Json trees;
    TextureFiles textures;
    std::vector<ExportNote> dropped;
};

void printTrees(PrintedLook& printed, const Camera& camera, int height, bool encodesImages) {
    using namespace blender;
    const CompiledScene& compiled = printed.compiled;
    std::vector<const NodeType*> types;
    std::ranges::transform(nodesInUse(compiled), std::back_inserter(types),
                           [](const Node* node) { return node->type; });
    std::array libraries{Library(Tree::Shader, types), Library(Tree::Geometry, types),
                         Library(Tree::Compositor, types)};
    const std::vector<Light> lights = compiled.lights(camera);
    printed.textures = {};
    MaterialPrinter printer(compiled, lights, libraries[0], libraries[1], encodesImages ? &printed.textures : nullptr);
    Json& trees = printed.trees = {{"materials", Json::array()}, {"groups", Json::object()}};
    for (const CompiledMaterial& material : compiled.materials()) {
        trees["materials"].push_back(printer.material(material));
    }
    trees["world"] = printer.world();
    trees["chain"] = printChain(compiled, camera, std::max(height, int(referenceHeight)), libraries[2]);
    QStringList attributes;
    for (const Library& library : libraries) {
        library.print(trees["groups"]);
        attributes += library.attributes.values();
    }
    attributes.sort();
    attributes.removeDuplicates();
    trees["attributes"] = attributes;
}

Result<PrintedLook> printLook(const CompiledScene& compiled, ImageCache& images, const Camera& camera, int height,
                              bool encodesImages) {
    PrintedLook printed{compiled};
    for (;;) {
        try {
            printTrees(printed, camera, height, encodesImages);
            return printed;
        } catch (const blender::Unprintable& fault) {
            Look look = printed.compiled.look;
            const size_t known = printed.dropped.size();
            for (const Node* node : nodesInUse(printed.compiled)) {
                if (!node->type->isRoot && node->type->functionNames().contains(fault.function)) {
                    look.find(node->id)->bypassed = true;
                    printed.dropped.push_back({ExportNote::Dropped, node->id, fault.reason});
                }
            }
            const auto rest = printed.dropped.size() > known
                                  ? compileLook(look, compiled.scene, images, compiled.view, compiled.floor)
                                  : failure("the look cannot be given as nodes: " + fault.reason);
            if (!rest) {
                return failure(rest.error());
            }
            printed.compiled = *rest;
        }
    }
}

/// A taller picture has longer loops. Rather than drop a node that the report did not, its lines are cut short.
Result<PrintedLook> printForExport(const ExportRequest& request) {
    const auto printFor = [&](int height, bool encodesImages) {
        return printLook(request.compiled, *request.images, request.camera, height, encodesImages);
    };
    const auto dropsAt = [&](int height) {
        return printFor(height, false).transform([](const PrintedLook& it) { return it.dropped.size(); }).value_or(0);
    };
    int height = request.size.height();
    while (height > int(referenceHeight) && dropsAt(height) > dropsAt(0)) {
        height = height * 2 / 3;
    }
    return printFor(height, true);
}

bool isRandom(const Node& node, const QSet<QString>& functionsInUse) {
    const QStringList names = node.type->functionNames();
    const QSet<QString> own = QSet(names.begin(), names.end()) & functionsInUse;
    return std::ranges::contains(withCallees(own), blender::randomFunction, &Function::name);
}

std::vector<ExportNote> notesOnNoise(const CompiledScene& compiled) {
    Reads reads = compiled.plan->background.reads();
    for (const CompiledMaterial& material : compiled.materials()) {
        for (const Program* program : {&material.plan.surface, &material.plan.surfaceVertex, &material.plan.hullVertex,
                                       &material.plan.hullPixel}) {
            reads += program->reads();
        }
    }
    for (const ScreenPassPlan& pass : compiled.screen().passes) {
        reads += pass.program.reads();
    }
    std::vector<ExportNote> notes;
    for (const Node* node : nodesInUse(compiled)) {
        if (isRandom(*node, reads.functions)) {
            notes.push_back(
                {ExportNote::Approximated, node->id, "any noise in it has the same grain, but falls otherwise"});
        }
    }
    return notes;
}

std::vector<ExportNote> notesOnShadows(const CompiledScene& compiled) {
    const std::vector<Light> lights = compiled.lights({});
    std::vector<ExportNote> notes;
    for (const blender::ShadowProbe& probe :
         blender::wantedShadowProbes(compiled, lights) | std::views::drop(blender::mostShadowProbes)) {
        notes.push_back({ExportNote::Dropped, lights[probe.light].name,
                         QString("its shadows on toon materials %1 self-shadows, since EEVEE can tell three apart")
                             .arg(probe.takesOwnShadow ? "with" : "without")});
    }
    return notes;
}

/// Without the fins along open edges, which the modifier makes, so that the artist's own meshes get them too.
Result<QByteArray> modelFile(const CompiledScene& compiled, ImageCache& images) {
    Look look = compiled.look;
    for (Node& node : look.nodes) {
        if (node.is("hull")) {
            node.set("open_edges", false);
        }
    }
    return compileLook(look, compiled.scene, images, compiled.view, compiled.floor)
        .transform(
            [](const CompiledScene& plain) { return writeGltf(plain, blender::placeholderNames(plain)).toGlb(); });
}

void addScripts(Export& made) {
    const QString home = "resources/export/blender/";
    QStringList files{"README.md", "build.py"};
    for (const QString& module : QDir(":/" + home + "celsmith_look").entryList({"*.py"})) {
        files << "celsmith_look/" + module;
    }
    for (const QString& file : files) {
        made.files[file] = builtInText(home + file).toUtf8();
    }
}

} // namespace

Result<Export> exportBlender(const ExportRequest& request) {
    return printForExport(request).and_then([&](const PrintedLook& printed) {
        const CompiledScene& compiled = printed.compiled;
        const QString& path = compiled.scene->path;
        const QString name = path.isEmpty() ? compiled.scene->objects.front().name : QFileInfo(path).completeBaseName();
        // Many models are called `scene`. No path goes into the id, so that a project may move.
        Json look{{"name", name}, {"id", fingerprint((request.name + '/' + name).toUtf8()).left(12)}};
        look.update(blender::describeStage(compiled, request));
        look.update(printed.trees);
        Export made{printed.textures.files()};
        made.files["look.json"] = QByteArray::fromStdString(look.dump(-1, ' ', false, Json::error_handler_t::replace));
        addScripts(made);
        return modelFile(compiled, *request.images).transform([&](const QByteArray& model) {
            made.files["model.glb"] = model;
            return made;
        });
    });
}

std::vector<ExportNote> blenderNotes(const CompiledScene& compiled) {
    ImageCache images;
    const auto printed = printLook(compiled, images, {}, 0, false);
    if (!printed) {
        return {{ExportNote::Dropped, {}, printed.error().message}};
    }
    std::vector<ExportNote> own = printed->dropped;
    own.append_range(notesOnNoise(printed->compiled));
    own.append_range(notesOnShadows(printed->compiled));
    return withLosses(notesFor(Host::named("blender"), printed->compiled), own);
}

} // namespace celsmith
