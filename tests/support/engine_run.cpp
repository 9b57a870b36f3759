#include "tests/support/engine_run.h"

#include "core/look/edit/editing.h"
#include "core/look/presets/library.h"
#include "tests/support/characters.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/random_looks.h"
#include "tests/support/test.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

constexpr double leastWithShadows = 0.92;

QImage lineMask(const Pictures& pictures) {
    const auto& [lined, bare] = pictures;
    QImage mask(lined.size(), QImage::Format_RGB32);
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            mask.setPixel(x, y, difference(lined.pixel(x, y), bare.pixel(x, y)) > 4 ? 0xff000000 : 0xffffffff);
        }
    }
    return mask;
}

Shot bypassing(Shot shot, const QString& type) {
    for (Node& node : shot.look.nodes) {
        node.bypassed |= node.is(type);
    }
    return shot;
}

Shot withoutShadows(Shot shot) {
    for (Node& node : shot.look.nodes) {
        if (node.values.contains("shadows")) {
            node.values["shadows"] = false;
        }
    }
    return shot;
}

/// Of the pixels that differ between `shot` and `without`, the share that `theirs` has nearer to the first.
double shareReproduced(const Shot& shot, const QImage& ours, const Shot& without, const QImage& theirs) {
    if (without.look == shot.look) {
        return 1;
    }
    const QImage lacking = without.render();
    int changed = 0;
    int reproduced = 0;
    for (int y = 0; y < ours.height(); ++y) {
        for (int x = 0; x < ours.width(); ++x) {
            if (difference(ours.pixel(x, y), lacking.pixel(x, y)) > 4) {
                ++changed;
                reproduced += int(difference(theirs.pixel(x, y), ours.pixel(x, y)) <
                                  difference(theirs.pixel(x, y), lacking.pixel(x, y)));
            }
        }
    }
    constexpr int fewestToJudge = 200;
    return changed < fewestToJudge ? 1 : double(reproduced) / changed;
}

Shot atRest(const QString& model, const QString& look) {
    return framedShot(model, look, engineSize).set("key.shadows=false");
}

Shot posedWithShadows(const QString& model, const QString& look) {
    Shot shot = framedShot(model, look, engineSize).set("key.shadows=true");
    shot.camera.orbit(-60, 10);
    shot.look.clip = shot.scene->clip("Cheer") ? "Cheer" : "";
    shot.look.time = 0.6;
    shot.look.blendShapes = {{"A", 1}};
    return shot;
}

/// Few built-in looks that between them use every kind of node that any does.
QStringList coveringLooks() {
    std::vector<Preset> looks = builtInPresets();
    std::erase_if(looks, [](const Preset& it) { return it.contents.kind != LookKind::Look; });
    QStringList chosen;
    QSet<QString> covered;
    const auto newKindsIn = [&](const Preset& preset) {
        QSet<QString> kinds;
        for (const Node& node : preset.contents.nodes) {
            kinds << node.type->id;
        }
        return kinds - covered;
    };
    while (true) {
        const Preset& best =
            *std::ranges::max_element(looks, {}, [&](const Preset& it) { return newKindsIn(it).size(); });
        if (newKindsIn(best).isEmpty()) {
            return chosen;
        }
        covered |= newKindsIn(best);
        chosen << best.name;
    }
}

void addLookCases(std::vector<EngineCase>& cases) {
    const QStringList covering = coveringLooks();
    for (const auto& [label, model] :
         {std::pair<QString, QString>("sample", {}), {"mage", realModel(mage)}, {"shapell", realModel(shapell)}}) {
        for (const Preset& preset : builtInPresets()) {
            const QString name = label + '/' + preset.name;
            if (preset.contents.kind != LookKind::Look) {
                continue;
            }
            if (isFullRun() || (model.isEmpty() && covering.contains(preset.name))) {
                cases.push_back({name, std::bind_front(atRest, model, preset.name), model});
            }
            if (isFullRun() || name == "sample/basic" || name == "mage/anime") {
                cases.push_back({name + " posed, with shadows", std::bind_front(posedWithShadows, model, preset.name),
                                 model, leastWithShadows});
            }
        }
    }
}

/// A one-sided wall and half a tube, both seen from behind, in front of a ball.
Shot openSheets() {
    const glm::mat4 turned = glm::rotate(placed({-0.6, 0, 1.5}, glm::vec3(0.5f)), 2.6f, {0, 1, 0});
    Shot shot(sceneOf(
        {{sphereMesh()}, {cardMesh(), turned}, {farHalfOf(sphereMesh()), placed({0.6, 0, 2}, glm::vec3(0.5f))}}));
    shot.options.size = engineSize;
    return shot.set("key.shadows=false hull.width=8");
}

Shot randomShot(quint32 seed) {
    QRandomGenerator random(seed);
    Shot shot(sceneOf({{sphereMesh(16)}, {cubeMesh(), placed({0, -2, 0}), white, "box"}}));
    shot.look = randomLook(random, 160);
    shot.camera = {{1, 1, 3.6}};
    shot.options.size = engineSize;
    return withoutShadows(shot);
}

auto exportedAs(const std::function<Shot(const Shot&)>& change) {
    return [change](const Shot& shot, const QString& target) { return exportOf(change(shot), target); };
}

} // namespace

Parity::Parity(const Shot& shot, const Pictures& theirs) {
    const Pictures ours{shot.render(), Shot(shot).withoutLines().render()};
    keepPicture(ours.lined, "ours");
    keepPicture(theirs.lined, "theirs");
    color = shareAlike(ours.lined, theirs.lined);
    const QImage ourLines = lineMask(ours);
    const QImage theirLines = lineMask(theirs);
    const bool hasLines = countPixels(ourLines, isBlack) + countPixels(theirLines, isBlack) > 0;
    lines = hasLines ? std::min(shareWithinAPixel(ourLines, theirLines), shareWithinAPixel(theirLines, ourLines)) : 1;
    const auto reproduced = [&](const Shot& without) {
        return shareReproduced(shot, ours.lined, without, theirs.lined);
    };
    shadows = reproduced(withoutShadows(shot));
    effects = std::min(reproduced(bypassing(shot, "bloom")), reproduced(bypassing(shot, "occlusion")));
    qInfo("%.2f%% of pixels, %.2f%% of lines, %.2f%% of shadows, %.2f%% of effects", color * 100, lines * 100,
          shadows * 100, effects * 100);
}

std::vector<EngineCase> commonEngineCases() {
    std::vector<EngineCase> cases;
    addLookCases(cases);
    for (quint32 seed = 1; seed <= (isFullRun() ? 12 : 1); ++seed) {
        cases.push_back({QString("random look %1").arg(seed), std::bind_front(randomShot, seed)});
    }
    const auto basic = std::bind_front(atRest, QString(), "basic");
    const auto onOwnImport = [](const Shot& shot, const QString& target) {
        Export made = exportOf(shot, target);
        made.files["model.glb"] = bytesOf(realModel(mage));
        return made;
    };
    cases.append_range(
        std::vector<EngineCase>{{"other nodes", otherNodesShot},
                                {"open sheets", openSheets},
                                {.name = "materials fit the studio's own import",
                                 .shot = [] { return atRest(realModel(mage), "forward-toon").withoutLines(); },
                                 .model = realModel(mage),
                                 .exported = onOwnImport},
                                {.name = "an altered value is caught",
                                 .shot = basic,
                                 .exported = exportedAs([](Shot shot) { return shot.set("bands.threshold=0.6"); }),
                                 .caughtBy = &Parity::color},
                                {.name = "a missing hull is caught",
                                 .shot = basic,
                                 .exported = exportedAs([](Shot shot) { return shot.withoutLines(); }),
                                 .caughtBy = &Parity::lines},
                                {.name = "missing shadows are caught",
                                 .shot = std::bind_front(posedWithShadows, QString(), "basic"),
                                 .exported = exportedAs(withoutShadows),
                                 .caughtBy = &Parity::shadows},
                                {.name = "missing bloom is caught",
                                 .shot = std::bind_front(atRest, QString(), "neon-night"),
                                 .exported = exportedAs([](const Shot& shot) { return bypassing(shot, "bloom"); }),
                                 .caughtBy = &Parity::effects}});
    return cases;
}

EngineRun::EngineRun(QString target, Engine engine, std::vector<EngineCase> cases)
    : m_target(std::move(target)), m_engine(std::move(engine)), m_cases(std::move(cases)) {}

void EngineRun::addRows() const {
    QTest::addColumn<size_t>("index");
    for (size_t i = 0; i < m_cases.size(); ++i) {
        QTest::newRow(qPrintable(m_cases[i].name)) << i;
    }
}

void EngineRun::renderFrom(size_t first) {
    constexpr qsizetype mostBytes = 400 << 20;
    constexpr size_t mostExports = 48;
    std::vector<size_t> indices;
    std::vector<Export> exports;
    qsizetype bytes = 0;
    for (size_t i = first; i < m_cases.size() && bytes < mostBytes && exports.size() < mostExports; ++i) {
        if (const EngineCase& it = m_cases[i]; it.model.isEmpty() || QFile::exists(it.model)) {
            indices.push_back(i);
            exports.push_back(it.exported ? it.exported(it.shot(), m_target) : exportOf(it.shot(), m_target));
            bytes = std::ranges::fold_left(exports.back().files | std::views::transform(&QByteArray::size), bytes,
                                           std::plus());
        }
    }
    m_pictures = std::views::zip(indices, m_engine(exports)) | std::ranges::to<std::map<size_t, Pictures>>();
}

void EngineRun::checkCurrentRow() {
    QFETCH(size_t, index);
    const EngineCase& current = m_cases[index];
    if (!current.model.isEmpty()) {
        SKIP_WITHOUT(current.model);
    }
    if (!m_pictures.contains(index)) {
        renderFrom(index);
    }
    const Parity parity(current.shot(), m_pictures.at(index));
    for (const auto& [measure, least] : {std::pair(&Parity::color, current.leastColor),
                                         {&Parity::lines, 0.95},
                                         {&Parity::shadows, 0.7},
                                         {&Parity::effects, 0.9}}) {
        if (measure == current.caughtBy) {
            QCOMPARE_LT(parity.*measure, least);
        } else if (!current.caughtBy) {
            QCOMPARE_GE(parity.*measure, least);
        }
    }
}

} // namespace celsmith
