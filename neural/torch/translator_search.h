// Beam search over a trained translator.
#pragma once

#include <memory>
#include <string_view>

#include "neural/rewriter.h"

namespace wordkin {

// Takes what TrainTranslator returned.
absl::StatusOr<std::unique_ptr<Rewriter>> OpenTranslator(TranslatorOptions::Kind kind,
                                                         std::string_view bytes);

}  // namespace wordkin
