harness_module(check USES ports)
harness_embed(check view/assets check/view/assets.hpp harness::check::asset_text)
