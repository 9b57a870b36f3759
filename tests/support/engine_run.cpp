#include "tests/support/engine_run.h"

#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

namespace celsmith {
namespace {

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

} // namespace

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

EngineRun::EngineRun(QString target, Engine engine, std::vector<EngineCase> cases)
    : m_target(std::move(target)), m_engine(std::move(engine)), m_cases(std::move(cases)) {
    const QRegularExpression wanted(qEnvironmentVariable("CELSMITH_ROWS"));
    std::erase_if(m_cases, [&](const EngineCase& it) { return !it.name.contains(wanted); });
}

void EngineRun::addRows() const {
    QTest::addColumn<size_t>("index");
    for (size_t i = 0; i < m_cases.size(); ++i) {
        QTest::newRow(qPrintable(m_cases[i].name)) << i;
    }
}

void EngineRun::renderFrom(size_t first) {
    constexpr qsizetype mostBytes = 400 << 20;
    // Blender starts quickly and renders slowly.
    const size_t mostExports = m_target == "blender" ? 4 : 16;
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
