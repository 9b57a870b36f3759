#include "core/export/common/notes.h"

#include "core/base/files.h"
#include "core/compile/host/needs.h"

#include <QFileInfo>

namespace celsmith {
namespace {

/// Adds one for each reason, where a loss touches what is read.
void noteLosses(const Host& host, const QString& node, const QMap<QString, QString>& needs,
                std::vector<ExportNote>& notes) {
    for (const auto& [entry, loss] : host.losses.asKeyValueRange()) {
        const auto isRead = [&](QChar channel) { return needs[entry].contains(channel); };
        const auto isNoted = [&](const ExportNote& note) { return note.node == node && note.reason == loss.reason; };
        if (needs.contains(entry) && (loss.channels.isEmpty() || std::ranges::any_of(loss.channels, isRead)) &&
            std::ranges::none_of(notes, isNoted)) {
            notes.push_back({loss.isDropped ? ExportNote::Dropped : ExportNote::Approximated, node, loss.reason});
        }
    }
}

} // namespace

QString ExportNote::text() const {
    if (fidelity == Notice) {
        return "notice: " + reason;
    }
    const QString verdict = fidelity == Exact ? "exact" : fidelity == Dropped ? "dropped" : "approximated";
    return verdict + ": " + (node.isEmpty() ? "the look" : node) + (reason.isEmpty() ? "" : ": " + reason);
}

std::vector<const Node*> nodesInUse(const CompiledScene& compiled) {
    const Look& look = compiled.look;
    QStringList ids = look.upstream(look.root()->id);
    for (const Node* material : look.materials()) {
        if (std::ranges::contains(compiled.materials(), material->id, &CompiledMaterial::lookMaterial)) {
            ids += look.upstream(look.root(material->id)->id);
        } else {
            ids.removeAll(material->id);
        }
    }
    return ids | std::views::transform([&](const QString& id) { return look.find(id); }) |
           std::views::filter([](const Node* node) { return !node->bypassed; }) | std::ranges::to<std::vector>();
}

QStringList needsOfLook(const CompiledScene& compiled) {
    constexpr int manyLights = 8;
    const std::vector<Light> lights = compiled.lights({});
    const auto isBlended = [](const CompiledMaterial& it) {
        return it.plan.alphaMode == AlphaMode::Blend && !it.plan.isBackdrop;
    };
    const auto anyPlan = [&](const auto& holds) {
        return std::ranges::any_of(compiled.materials(), holds, &CompiledMaterial::plan);
    };
    const QMap<QString, bool> isNeeded{
        {"flat_perspective", anyPlan(&MaterialPlan::isFlattened)},
        {"painted_ids", anyPlan(&MaterialPlan::paintsLineWidth) || anyPlan(&MaterialPlan::paintsMedia)},
        {"triangle_sorting", std::ranges::any_of(compiled.materials(), isBlended)},
        {"screen_chain", !compiled.screen().passes.empty()},
        {"variants", !compiled.look.variants.empty()},
        {"second_head", compiled.heads().size() > 1},
        {"second_light", lights.size() > 1},
        {"ninth_light", lights.size() > manyLights},
        {"ninth_sun", std::ranges::count(lights, LightKind::Sun, &Light::kind) > manyLights}};
    return isNeeded.keys(true);
}

std::vector<ExportNote> notesFor(const Host& host, const CompiledScene& compiled) {
    std::vector<ExportNote> notes;
    for (const Node* node : nodesInUse(compiled)) {
        std::vector<ExportNote> own;
        noteLosses(host, node->id, needsOf(compiled.look, *node), own);
        notes.append_range(own.empty() ? std::vector{ExportNote{.node = node->id}} : own);
    }
    for (const QString& feature : needsOfLook(compiled)) {
        noteLosses(host, {}, {{feature, {}}}, notes);
    }
    return notes;
}

std::vector<ExportNote> withLosses(std::vector<ExportNote> notes, const std::vector<ExportNote>& losses) {
    std::erase_if(notes, [&](const ExportNote& note) {
        return note.fidelity == ExportNote::Exact && std::ranges::contains(losses, note.node, &ExportNote::node);
    });
    notes.append_range(losses);
    return notes;
}

std::vector<ExportNote> noticesFor(const CompiledScene& compiled) {
    std::vector<ExportNote> notes;
    for (const Error& problem : compiled.plan->problems) {
        notes.push_back({ExportNote::Notice, {}, problem.message});
    }
    for (size_t model = 0; model < modelCount(*compiled.scene); ++model) {
        const Scene& own = ownScene(*compiled.scene, model);
        const QString home = realPath(QFileInfo(own.path).path());
        for (const QString& file : own.sidecarFiles + own.textureFiles) {
            if (const QString real = realPath(file); !real.startsWith(home.endsWith('/') ? home : home + '/')) {
                notes.push_back(
                    {ExportNote::Notice, {}, real + " is outside the model's folder, and goes into the export"});
            }
        }
    }
    return notes;
}

} // namespace celsmith
