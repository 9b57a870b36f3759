#include "core/export/unreal/screen_passes.h"

namespace celsmith::unreal {
namespace {

/// A post-process material has five inputs, and the scene's colour takes one.
constexpr qsizetype mostTextures = 4;

qsizetype texturesRead(const ScreenPlan& plan, const ScreenPassPlan& pass) {
    qsizetype count = 0;
    for (const Sampler& sampler : pass.bindings.samplers) {
        const ScreenPassPlan* source = passDrawing(plan, sampler.name);
        count += source ? texturesOf(*source).size() : 0;
    }
    return count;
}

/// The picture or its depth after a node, for which half floats are enough.
bool isStepOfTheChain(const Program::Statement& statement) {
    return statement.name.endsWith("_pixel_depth") ||
           (statement.name.endsWith("_out") && statement.value->type == vec4Type);
}

/// One pass that draws a statement's value, and one that goes on from there.
std::array<ScreenPassPlan, 2> splitAt(const ScreenPassPlan& pass, size_t statement) {
    const auto& [name, value] = pass.program.statements[statement];
    const bool isColor = value->type == vec4Type;
    ScreenPassPlan first = pass;
    first.target = pass.target + '_' + name;
    first.program.results = {{"color", isColor ? value : construct(vec4Type, {value})}};

    ScreenPassPlan second = pass;
    const Term texel = callBuiltIn(
        "texelFetch", {variable(first.target, samplerType), variable("pixel", ivec2Type), literal(0, intType)});
    second.program.statements[statement].value = isColor ? texel : swizzle(texel, "x");
    second.bindings.samplers.push_back({.name = first.target});
    for (ScreenPassPlan* part : {&first, &second}) {
        part->bindings = part->bindings.among(part->program.reads().names);
    }
    return {first, second};
}

/// Of the splits whose first part fits, the one that leaves the least for the second.
Result<std::array<ScreenPassPlan, 2>> bestSplit(const ScreenPlan& plan, const ScreenPassPlan& pass) {
    const QSet<QString> read = pass.program.reads().names;
    std::map<qsizetype, std::array<ScreenPassPlan, 2>> byTexturesLeft;
    for (size_t i = 0; i < pass.program.statements.size(); ++i) {
        if (const auto& step = pass.program.statements[i]; isStepOfTheChain(step) && read.contains(step.name)) {
            const auto parts = splitAt(pass, i);
            if (const qsizetype taken = texturesRead(plan, parts[0]); taken > 1 && taken <= mostTextures) {
                byTexturesLeft[texturesRead(plan, parts[1])] = parts;
            }
        }
    }
    if (byTexturesLeft.empty()) {
        QStringList buffers;
        for (const Sampler& sampler : pass.bindings.samplers) {
            if (passDrawing(plan, sampler.name)) {
                buffers << sampler.name;
            }
        }
        return failure(
            QString(
                "a screen node reads too many pictures at once for Unreal, which allows %1, the chain so far included. "
                "Give it fewer passes. They are among: %2")
                .arg(mostTextures)
                .arg(buffers.join(", ")));
    }
    return byTexturesLeft.begin()->second;
}

} // namespace

Result<ScreenPlan> planChain(const Look& look) {
    ScreenPlan plan = planScreenInGame(look);
    for (ScreenPassPlan& pass : std::exchange(plan.passes, {})) {
        while (texturesRead(plan, pass) > mostTextures) {
            const auto parts = bestSplit(plan, pass);
            if (!parts) {
                return failure(parts.error());
            }
            plan.passes.push_back(parts->front());
            pass = parts->back();
        }
        plan.passes.push_back(pass);
    }
    return plan;
}

QStringList texturesOf(const ScreenPassPlan& pass) {
    return pass.isExact ? QStringList{pass.target + "_xy", pass.target + "_zw"} : QStringList(pass.target);
}

const ScreenPassPlan* passDrawing(const ScreenPlan& plan, const QString& buffer) {
    const auto found = std::ranges::find(plan.passes, buffer, &ScreenPassPlan::target);
    return found == plan.passes.end() ? nullptr : &*found;
}

} // namespace celsmith::unreal
